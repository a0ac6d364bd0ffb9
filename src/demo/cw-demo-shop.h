#pragma once

#include "cw-demo-site.h"

G_BEGIN_DECLS

typedef struct {
  const char *id;
  const char *name;
  const char *shelf; /* the path of the menu entry that lists it */
  guint cents;
  const char *description;
} CwShopProduct;

/* Ends with an entry that has no id. */
extern const CwShopProduct cw_shop_products[];

/* One request. The session is all that the shop knows of a visitor, and lives in their cookie: the
 * quantity in the cart by product id, "user", and the last order. */
typedef struct {
  SoupServerMessage *message;
  const char *path;
  GHashTable *fields; /* the query, or the posted form */
  GHashTable *session;
} CwShopVisit;

/* Both give "" for what is absent. */
const char *cw_shop_field (CwShopVisit *visit, const char *name);
const char *cw_shop_recall (CwShopVisit *visit, const char *name);

guint cw_shop_quantity (CwShopVisit *visit, const CwShopProduct *product);
guint cw_shop_total (CwShopVisit *visit);
char *cw_shop_format_price (guint cents);

void cw_shop_show_home (CwShopVisit *visit);
void cw_shop_show_catalogue (CwShopVisit *visit);
void cw_shop_show_product (CwShopVisit *visit);
void cw_shop_show_cart (CwShopVisit *visit);
void cw_shop_show_account (CwShopVisit *visit);
void cw_shop_show_order (CwShopVisit *visit);
void cw_shop_show_not_found (CwShopVisit *visit);
/* @problem is NULL until the form has been refused. */
void cw_shop_show_login (CwShopVisit *visit, const char *problem);
void cw_shop_show_checkout (CwShopVisit *visit, const char *problem);

G_END_DECLS
