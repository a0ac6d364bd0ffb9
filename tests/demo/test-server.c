#include <libsoup/soup.h>

#include "cw-demo.h"
#include "cw-test.h"

typedef struct {
  CwDemo *demo;
  SoupSession *session;
  char *page;
} Visitor;

static SoupSession *
new_session (void)
{
  SoupSession *session = soup_session_new_with_options ("proxy-resolver", NULL, NULL);

  soup_session_add_feature_by_type (session, SOUP_TYPE_COOKIE_JAR);
  return session;
}

static void
set_up (Visitor *visitor, gconstpointer name)
{
  visitor->demo = cw_demo_start (name, 0, NULL);
  visitor->session = new_session ();
}

static void
tear_down (Visitor *visitor, gconstpointer name)
{
  g_object_unref (visitor->session);
  g_assert_finalize_object (visitor->demo);
  g_free (visitor->page);
}

/* Posts @form, if there is one. Returns the status, and keeps the page. */
static guint
visit (Visitor *visitor, const char *path, const char *form)
{
  g_autofree char *url = g_strconcat (cw_demo_get_base_url (visitor->demo), path, NULL);
  g_autoptr (SoupMessage) message =
      form != NULL ? soup_message_new_from_encoded_form ("POST", url, g_strdup (form))
                   : soup_message_new ("GET", url);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) body = soup_session_send_and_read (visitor->session, message, NULL, &error);

  g_assert_no_error (error);
  g_free (visitor->page);
  visitor->page = g_strndup (g_bytes_get_data (body, NULL), g_bytes_get_size (body));
  return soup_message_get_status (message);
}

static void
test_screens (Visitor *visitor, gconstpointer name)
{
  g_autofree char *path = g_strconcat (CW_DEMO_RESOURCES, name, ".interface.json", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
  g_autoptr (CwValue) map = cw_json_parse (g_bytes_get_data (bytes, NULL), -1, NULL);
  CwValue *screens = cw_value_get (map, "nodes");

  g_assert_cmpstr (cw_value_get_text (map, "name"), ==, name);
  g_assert_cmpuint (cw_value_length (screens), >=, 5);
  for (guint i = 0; i < cw_value_length (screens); i++) {
    g_assert_cmpuint (visit (visitor, cw_value_get_text (cw_value_at (screens, i), "url"), NULL),
                      ==, 200);
    g_assert_null (strstr (visitor->page, "{{"));
  }
  g_assert_cmpuint (visit (visitor, "/nowhere", NULL), ==, 404);
  g_assert_cmpuint (visit (visitor, "/nowhere.css", NULL), ==, 404);
}

static void
test_menu (Visitor *visitor, gconstpointer name)
{
  visit (visitor, "/catalogue", NULL);
  cw_assert_contains (visitor->page, ">Kitchen<");
  g_assert_null (strstr (visitor->page, ">Breakfast<"));
  visit (visitor, "/catalogue/kitchen", NULL);
  cw_assert_contains (visitor->page, ">Breakfast<");
  cw_assert_contains (visitor->page, "4 products");
}

static void
test_search (Visitor *visitor, gconstpointer name)
{
  visit (visitor, "/catalogue?q=KETTLE", NULL);
  cw_assert_contains (visitor->page, "Results for KETTLE");
  cw_assert_contains (visitor->page, "1 product<");
  visit (visitor, "/catalogue?q=%3Cb%3E%7B%7Btitle%7D%7D", NULL);
  cw_assert_contains (visitor->page, "Results for &lt;b&gt;{{title}}");
  cw_assert_contains (visitor->page, "No products found");
}

static void
test_cart (Visitor *visitor, gconstpointer name)
{
  g_autoptr (SoupSession) stranger = new_session ();
  Visitor other = { visitor->demo, stranger };

  visit (visitor, "/cart", "product=kettle&back=/catalogue?q=kettle");
  cw_assert_contains (visitor->page, "Results for kettle");
  cw_assert_contains (visitor->page, ">1 item<");
  visit (visitor, "/cart", "product=mug&quantity=2");
  cw_assert_contains (visitor->page, "€63.00");

  visit (&other, "/cart", NULL);
  cw_assert_contains (other.page, "Your cart is empty");
  g_free (other.page);

  visit (visitor, "/cart/remove", "product=kettle");
  cw_assert_contains (visitor->page, ">2 items<");
}

static void
test_login (Visitor *visitor, gconstpointer name)
{
  visit (visitor, "/login", "email=ada@example.com&password=guess");
  cw_assert_contains (visitor->page, "Wrong email or password");
  visit (visitor, "/login", "email=ada@example.com&password=demo");
  cw_assert_contains (visitor->page, "Welcome back, Ada");
  visit (visitor, "/logout", "");
  visit (visitor, "/account", NULL);
  cw_assert_contains (visitor->page, "<h1>Log in");
}

static void
test_checkout (Visitor *visitor, gconstpointer name)
{
  const char *order = "name=Zo%C3%AB+A;B&email=z@example.com&address=1+Row&city=Paris&terms=on";

  visit (visitor, "/checkout", order);
  cw_assert_contains (visitor->page, "Your cart is empty");
  visit (visitor, "/cart", "product=lamp");
  visit (visitor, "/checkout", "name=Zoe&email=z");
  cw_assert_contains (visitor->page, "Enter a valid email address");
  visit (visitor, "/checkout", order);
  cw_assert_contains (visitor->page, "Thank you, Zoë A;B");
  cw_assert_contains (visitor->page, "€59.00");
  cw_assert_contains (visitor->page, ">0 items<");
}

static void
test_refusals (Visitor *visitor, gconstpointer name)
{
  guint16 taken =
      g_ascii_strtoull (strrchr (cw_demo_get_base_url (visitor->demo), ':') + 1, NULL, 10);
  g_autoptr (GError) error = NULL;

  g_assert_null (cw_demo_start ("demo-bank", 0, &error));
  cw_assert_contains (error->message, "demo-shop, demo-tv");
  g_clear_error (&error);
  g_assert_null (cw_demo_start (name, taken, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE);
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add ("/demo/tv/screens", Visitor, "demo-tv", set_up, test_screens, tear_down);
  g_test_add ("/demo/shop/screens", Visitor, "demo-shop", set_up, test_screens, tear_down);
  g_test_add ("/demo/shop/menu", Visitor, "demo-shop", set_up, test_menu, tear_down);
  g_test_add ("/demo/shop/search", Visitor, "demo-shop", set_up, test_search, tear_down);
  g_test_add ("/demo/shop/cart", Visitor, "demo-shop", set_up, test_cart, tear_down);
  g_test_add ("/demo/shop/login", Visitor, "demo-shop", set_up, test_login, tear_down);
  g_test_add ("/demo/shop/checkout", Visitor, "demo-shop", set_up, test_checkout, tear_down);
  g_test_add ("/demo/refusals", Visitor, "demo-tv", set_up, test_refusals, tear_down);
  return g_test_run ();
}
