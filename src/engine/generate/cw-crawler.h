#pragma once

#include "model/cw-map.h"

G_BEGIN_DECLS

/* Makes a map of a site by opening its links in a browser. It stays on the site, submits no form,
 * and leaves alone links that look destructive, such as “Log out” or “Delete”. Pages of one
 * template, such as a shop's products, become one screen. */

#define CW_CRAWL_DEFAULT_PAGES 50
#define CW_CRAWL_DEFAULT_DEPTH 5

/* Called on the crawling thread after each page. @problem is NULL unless the page was left out. */
typedef void (*CwCrawlFunc) (const char *path, const char *problem, gpointer data);

typedef struct {
  const char *url;
  const char *name; /* for the map */
  guint max_pages;  /* to open; 0 for the default, as with the depth */
  guint max_depth;  /* in clicks from the first page */
  CwCrawlFunc func; /* may be NULL */
  gpointer data;
} CwCrawlOptions;

/* Blocks. Fails if the first page or the browser does. @n_left is set to the number of links that
 * the bounds kept it from opening. */
CwMap *cw_crawl (const CwCrawlOptions *options, guint *n_left, GCancellable *cancellable,
                 GError **error);

G_END_DECLS
