/* The shop's routes, session and forms. Its pages are in cw-demo-shop-pages.c. */

#include "cw-demo-shop.h"

#define COOKIE "shop_session"
#define MAX_QUANTITY 999

const CwShopProduct cw_shop_products[] = {
  { "kettle", "Steel kettle", "/catalogue/kitchen/breakfast", 3900,
    "Boils a litre in three minutes, and whistles about it." },
  { "toaster", "Retro toaster", "/catalogue/kitchen/breakfast", 4500,
    "Two wide slots and seven shades of brown." },
  { "moka", "Moka pot", "/catalogue/kitchen/coffee", 2450,
    "Three small, strong cups from any stove." },
  { "mug", "Stoneware mug", "/catalogue/kitchen/coffee", 1200, "Heavy, glazed and slow to cool." },
  { "lamp", "Desk lamp", "/catalogue/living/lighting", 5900,
    "Warm light on an arm that stays put." },
  { "lantern", "Paper lantern", "/catalogue/living/lighting", 1800,
    "A soft glow that folds flat." },
  { "headphones", "Studio headphones", "/catalogue/living/sound", 12900,
    "Closed backs and thirty hours on a charge." },
  { "speaker", "Shelf speaker", "/catalogue/living/sound", 8900, "A small box that fills a room." },
  { NULL },
};

static const struct {
  const char *email, *password, *name;
} users[] = {
  { "ada@example.com", "demo", "Ada" },
  { "grace@example.com", "demo", "Grace" },
};

static const char *
lookup (GHashTable *table, const char *name)
{
  const char *value = table != NULL ? g_hash_table_lookup (table, name) : NULL;

  return value != NULL ? value : "";
}

const char *
cw_shop_field (CwShopVisit *visit, const char *name)
{
  return lookup (visit->fields, name);
}

const char *
cw_shop_recall (CwShopVisit *visit, const char *name)
{
  return lookup (visit->session, name);
}

guint
cw_shop_quantity (CwShopVisit *visit, const CwShopProduct *product)
{
  return MIN (g_ascii_strtoull (cw_shop_recall (visit, product->id), NULL, 10), MAX_QUANTITY);
}

guint
cw_shop_total (CwShopVisit *visit)
{
  guint cents = 0;

  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    cents += product->cents * cw_shop_quantity (visit, product);
  return cents;
}

char *
cw_shop_format_price (guint cents)
{
  return g_strdup_printf ("€%u.%02u", cents / 100, cents % 100);
}

/* Takes @value. NULL forgets. */
static void
remember (CwShopVisit *visit, const char *name, char *value)
{
  if (value == NULL)
    g_hash_table_remove (visit->session, name);
  else
    g_hash_table_replace (visit->session, g_strdup (name), value);
}

static GHashTable *
read_session (SoupServerMessage *message)
{
  const char *header =
      soup_message_headers_get_one (soup_server_message_get_request_headers (message), "Cookie");
  const char *cookie = header != NULL ? strstr (header, COOKIE "=") : NULL;
  const char *value = cookie != NULL ? cookie + strlen (COOKIE "=") : "";
  GHashTable *session =
      g_uri_parse_params (value, strcspn (value, ";"), "&", G_URI_PARAMS_WWW_FORM, NULL);

  return session != NULL ? session
                         : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
save_and_go (CwShopVisit *visit, const char *location)
{
  g_autofree char *session = soup_form_encode_hash (visit->session);
  g_autofree char *cookie = g_strdup_printf (COOKIE "=%s; Path=/; HttpOnly; SameSite=Lax", session);
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (visit->message);

  soup_message_headers_append (headers, "Set-Cookie", cookie);
  soup_message_headers_replace (headers, "Location", location);
  soup_server_message_set_status (visit->message, SOUP_STATUS_SEE_OTHER, NULL);
}

static void
add_to_cart (CwShopVisit *visit)
{
  const char *back = cw_shop_field (visit, "back");
  guint64 more = MIN (g_ascii_strtoull (cw_shop_field (visit, "quantity"), NULL, 10), MAX_QUANTITY);

  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    if (g_str_equal (product->id, cw_shop_field (visit, "product")))
      remember (visit, product->id,
                g_strdup_printf ("%u", cw_shop_quantity (visit, product) + (guint) MAX (more, 1)));
  save_and_go (visit, g_regex_match_simple ("^/(\\w[[:graph:]]*)?\\z", back, G_REGEX_RAW, 0)
                          ? back
                          : "/cart");
}

static void
remove_from_cart (CwShopVisit *visit)
{
  remember (visit, cw_shop_field (visit, "product"), NULL);
  save_and_go (visit, "/cart");
}

static void
log_in (CwShopVisit *visit)
{
  for (guint i = 0; i < G_N_ELEMENTS (users); i++)
    if (g_ascii_strcasecmp (users[i].email, cw_shop_field (visit, "email")) == 0 &&
        g_str_equal (users[i].password, cw_shop_field (visit, "password"))) {
      remember (visit, "user", g_strdup (users[i].name));
      save_and_go (visit, "/account");
      return;
    }
  cw_shop_show_login (visit, "Wrong email or password.");
}

static void
log_out (CwShopVisit *visit)
{
  remember (visit, "user", NULL);
  save_and_go (visit, "/");
}

static const char *
find_order_problem (CwShopVisit *visit)
{
  static const struct {
    const char *field, *pattern, *problem;
  } rules[] = {
    { "name", "^(?=.*\\S).{1,100}$", "Enter your name." },
    { "email", "^[^@\\s]+@[^@\\s]+\\.\\w+$", "Enter a valid email address." },
    { "address", "\\S", "Enter your address." },
    { "city", "\\S", "Enter your city." },
    { "terms", ".", "Accept the terms to continue." },
  };

  if (cw_shop_total (visit) == 0)
    return "Your cart is empty.";
  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    if (!g_regex_match_simple (rules[i].pattern, cw_shop_field (visit, rules[i].field), 0, 0))
      return rules[i].problem;
  return NULL;
}

static void
place_order (CwShopVisit *visit)
{
  const char *problem = find_order_problem (visit);

  if (problem != NULL) {
    cw_shop_show_checkout (visit, problem);
    return;
  }
  remember (visit, "order", g_strdup_printf ("DS-%d", g_random_int_range (10000, 100000)));
  remember (visit, "order_name", g_strdup (cw_shop_field (visit, "name")));
  remember (visit, "order_total", cw_shop_format_price (cw_shop_total (visit)));
  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    remember (visit, product->id, NULL);
  save_and_go (visit, "/order");
}

static void
show_login (CwShopVisit *visit)
{
  cw_shop_show_login (visit, NULL);
}

static void
show_checkout (CwShopVisit *visit)
{
  cw_shop_show_checkout (visit, NULL);
}

static const struct {
  gboolean post;
  const char *pattern;
  void (*handle) (CwShopVisit *visit);
} routes[] = {
  { FALSE, "/", cw_shop_show_home },
  { FALSE, "/catalogue*", cw_shop_show_catalogue },
  { FALSE, "/product/*", cw_shop_show_product },
  { FALSE, "/cart", cw_shop_show_cart },
  { FALSE, "/login", show_login },
  { FALSE, "/account", cw_shop_show_account },
  { FALSE, "/checkout", show_checkout },
  { FALSE, "/order", cw_shop_show_order },
  { TRUE, "/cart", add_to_cart },
  { TRUE, "/cart/remove", remove_from_cart },
  { TRUE, "/login", log_in },
  { TRUE, "/logout", log_out },
  { TRUE, "/checkout", place_order },
};

static GHashTable *
read_form (SoupServerMessage *message)
{
  SoupMessageBody *body = soup_server_message_get_request_body (message);

  return body->length > 0
             ? g_uri_parse_params (body->data, body->length, "&", G_URI_PARAMS_WWW_FORM, NULL)
             : NULL;
}

void
cw_demo_serve_shop (SoupServerMessage *message, const char *path, GHashTable *query)
{
  gboolean post = g_str_equal (soup_server_message_get_method (message), "POST");
  g_autoptr (GHashTable) form = post ? read_form (message) : NULL;
  g_autoptr (GHashTable) session = read_session (message);
  g_autofree char *valid_path = g_utf8_make_valid (path, -1);
  CwShopVisit visit = { message, valid_path, post ? form : query, session };

  for (guint i = 0; i < G_N_ELEMENTS (routes); i++)
    if (routes[i].post == post && g_pattern_match_simple (routes[i].pattern, valid_path)) {
      routes[i].handle (&visit);
      return;
    }
  cw_shop_show_not_found (&visit);
}
