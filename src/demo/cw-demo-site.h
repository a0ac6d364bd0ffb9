#pragma once

#include <libsoup/soup.h>

G_BEGIN_DECLS

/* A site answers every request that is not for one of its files. */
typedef void (*CwDemoSite) (SoupServerMessage *message, const char *path, GHashTable *query);
void cw_demo_serve_shop (SoupServerMessage *message, const char *path, GHashTable *query);
void cw_demo_serve_tv (SoupServerMessage *message, const char *path, GHashTable *query);

/* Appends the template at @path, under data/demo. Pairs of a name and a value follow, then NULL.
 * {{name}} is replaced by the value as text, and {{{name}}} by the value as markup. */
void cw_demo_fill (GString *html, const char *path, ...) G_GNUC_NULL_TERMINATED;

void cw_demo_reply (SoupServerMessage *message, guint status, const GString *html);

G_END_DECLS
