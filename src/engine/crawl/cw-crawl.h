#pragma once

#include "crawl/cw-crawler.h"

G_BEGIN_DECLS

typedef void (*CwCrawlProgressFunc) (guint pages, guint screens, const char *address,
                                     gpointer data);

/* The work of cw_crawler_map_async(). It blocks. */
CwCrawlResult *cw_crawl (const CwCrawlOptions *options, CwCrawlProgressFunc progress, gpointer data,
                         GCancellable *cancellable, GError **error);

G_END_DECLS
