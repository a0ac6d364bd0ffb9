#include "cw-demo-shop.h"

#define N_FAVOURITES 4

/* The menu, parents first. An entry is under those whose path its own begins with. */
static const struct {
  const char *path, *name;
} menu[] = {
  { "/catalogue", "Catalogue" },
  { "/catalogue/kitchen", "Kitchen" },
  { "/catalogue/kitchen/breakfast", "Breakfast" },
  { "/catalogue/kitchen/coffee", "Coffee" },
  { "/catalogue/living", "Living" },
  { "/catalogue/living/lighting", "Lighting" },
  { "/catalogue/living/sound", "Sound" },
};

static char *
count_things (guint count, const char *noun)
{
  return g_strdup_printf ("%u %s%s", count, noun, count == 1 ? "" : "s");
}

static void
show (CwShopVisit *visit, guint status, const char *title, const GString *content)
{
  g_autoptr (GString) html = g_string_new (NULL);
  gboolean known = *cw_shop_recall (visit, "user") != '\0';
  g_autofree char *items = NULL;
  guint count = 0;

  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    count += cw_shop_quantity (visit, product);
  items = count_things (count, "item");
  cw_demo_fill (html, "shop/page.html", "title", title, "content", content->str, "items", items,
                "query", cw_shop_field (visit, "q"), "account_path", known ? "/account" : "/login",
                "account", known ? "Account" : "Log in", NULL);
  cw_demo_reply (visit->message, status, html);
}

static void
fill_product (GString *html, const char *template, CwShopVisit *visit, const CwShopProduct *product)
{
  GUri *uri = soup_server_message_get_uri (visit->message);
  g_autofree char *back = g_strjoin ("?", g_uri_get_path (uri), g_uri_get_query (uri), NULL);
  g_autofree char *price = cw_shop_format_price (product->cents);
  g_autofree char *quantity = g_strdup_printf ("%u", cw_shop_quantity (visit, product));
  g_autofree char *sum = cw_shop_format_price (product->cents * cw_shop_quantity (visit, product));

  cw_demo_fill (html, template, "id", product->id, "name", product->name, "description",
                product->description, "price", price, "quantity", quantity, "sum", sum, "back",
                back, NULL);
}

/* Lists the entries right under @parent, and opens the one that leads to the current page. */
static void
fill_menu (GString *html, const char *parent, const char *current)
{
  for (guint i = 0; i < G_N_ELEMENTS (menu); i++) {
    g_autofree char *above = g_path_get_dirname (menu[i].path);
    g_autoptr (GString) children = g_string_new (NULL);

    if (!g_str_equal (above, parent))
      continue;
    if (g_str_has_prefix (current, menu[i].path))
      fill_menu (children, menu[i].path, current);
    cw_demo_fill (html, "shop/menu-entry.html", "path", menu[i].path, "name", menu[i].name,
                  "current", g_str_equal (current, menu[i].path) ? "page" : "false", "children",
                  children->str, NULL);
  }
}

void
cw_shop_show_not_found (CwShopVisit *visit)
{
  g_autoptr (GString) html = g_string_new (NULL);

  cw_demo_fill (html, "shop/not-found.html", "path", visit->path, NULL);
  show (visit, SOUP_STATUS_NOT_FOUND, "Page not found", html);
}

void
cw_shop_show_home (CwShopVisit *visit)
{
  g_autoptr (GString) cards = g_string_new (NULL);
  g_autoptr (GString) html = g_string_new (NULL);

  for (guint i = 0; i < N_FAVOURITES; i++)
    fill_product (cards, "shop/card.html", visit, &cw_shop_products[2 * i]);
  cw_demo_fill (html, "shop/home.html", "cards", cards->str, NULL);
  show (visit, SOUP_STATUS_OK, "Home", html);
}

void
cw_shop_show_catalogue (CwShopVisit *visit)
{
  g_autofree char *query = g_utf8_make_valid (cw_shop_field (visit, "q"), -1);
  g_autoptr (GString) cards = g_string_new (NULL);
  g_autoptr (GString) entries = g_string_new (NULL);
  g_autoptr (GString) html = g_string_new (NULL);
  g_autofree char *title = NULL;
  g_autofree char *summary = NULL;
  guint count = 0;

  for (guint i = 0; i < G_N_ELEMENTS (menu); i++)
    if (g_str_equal (visit->path, menu[i].path))
      title = *query != '\0' ? g_strconcat ("Results for ", query, NULL) : g_strdup (menu[i].name);
  if (title == NULL) {
    cw_shop_show_not_found (visit);
    return;
  }

  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    if (g_str_has_prefix (product->shelf, visit->path) &&
        g_str_match_string (query, product->name, TRUE)) {
      fill_product (cards, "shop/card.html", visit, product);
      count++;
    }
  summary = count > 0 ? count_things (count, "product") : g_strdup ("No products found");
  fill_menu (entries, menu[0].path, visit->path);
  cw_demo_fill (html, "shop/catalogue.html", "title", title, "summary", summary, "menu",
                entries->str, "cards", cards->str, NULL);
  show (visit, SOUP_STATUS_OK, title, html);
}

void
cw_shop_show_product (CwShopVisit *visit)
{
  g_autoptr (GString) html = g_string_new (NULL);

  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    if (g_str_equal (product->id, visit->path + strlen ("/product/"))) {
      fill_product (html, "shop/product.html", visit, product);
      show (visit, SOUP_STATUS_OK, product->name, html);
      return;
    }
  cw_shop_show_not_found (visit);
}

void
cw_shop_show_cart (CwShopVisit *visit)
{
  g_autofree char *total = cw_shop_format_price (cw_shop_total (visit));
  g_autoptr (GString) rows = g_string_new (NULL);
  g_autoptr (GString) html = g_string_new (NULL);

  for (const CwShopProduct *product = cw_shop_products; product->id != NULL; product++)
    if (cw_shop_quantity (visit, product) > 0)
      fill_product (rows, "shop/cart-row.html", visit, product);
  cw_demo_fill (html, rows->len > 0 ? "shop/cart.html" : "shop/cart-empty.html", "rows", rows->str,
                "total", total, NULL);
  show (visit, SOUP_STATUS_OK, "Your cart", html);
}

void
cw_shop_show_login (CwShopVisit *visit, const char *problem)
{
  g_autoptr (GString) html = g_string_new (NULL);

  cw_demo_fill (html, "shop/login.html", "problem", problem, "email",
                cw_shop_field (visit, "email"), NULL);
  show (visit, SOUP_STATUS_OK, "Log in", html);
}

void
cw_shop_show_account (CwShopVisit *visit)
{
  g_autoptr (GString) html = g_string_new (NULL);
  const char *user = cw_shop_recall (visit, "user");

  if (*user == '\0') {
    soup_server_message_set_redirect (visit->message, SOUP_STATUS_SEE_OTHER, "/login");
    return;
  }
  cw_demo_fill (html, "shop/account.html", "user", user, NULL);
  show (visit, SOUP_STATUS_OK, "Your account", html);
}

void
cw_shop_show_checkout (CwShopVisit *visit, const char *problem)
{
  g_autofree char *total = cw_shop_format_price (cw_shop_total (visit));
  g_autoptr (GString) html = g_string_new (NULL);

  cw_demo_fill (html, "shop/checkout.html", "problem", problem, "total", total, "name",
                cw_shop_field (visit, "name"), "email", cw_shop_field (visit, "email"), "address",
                cw_shop_field (visit, "address"), "city", cw_shop_field (visit, "city"), NULL);
  show (visit, SOUP_STATUS_OK, "Checkout", html);
}

void
cw_shop_show_order (CwShopVisit *visit)
{
  g_autoptr (GString) html = g_string_new (NULL);

  if (*cw_shop_recall (visit, "order") == '\0') {
    cw_shop_show_not_found (visit);
    return;
  }
  cw_demo_fill (html, "shop/order.html", "number", cw_shop_recall (visit, "order"), "name",
                cw_shop_recall (visit, "order_name"), "total",
                cw_shop_recall (visit, "order_total"), NULL);
  show (visit, SOUP_STATUS_OK, "Order placed", html);
}
