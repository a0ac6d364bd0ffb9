#pragma once

#include "model/cw-value.h"

G_BEGIN_DECLS

/* What a crawl has seen. A page is the object that survey.js gives. */
typedef struct _CwCrawlMap CwCrawlMap;

CwCrawlMap *cw_crawl_map_new (void);
void cw_crawl_map_free (CwCrawlMap *self);

/* Notes that opening @path gave the page of @survey. FALSE if that page was known already. */
gboolean cw_crawl_map_add (CwCrawlMap *self, const char *path, CwValue *survey);
/* Whether enough pages like the one at @path have had one template, so it need not be opened. */
gboolean cw_crawl_map_predicts (CwCrawlMap *self, const char *path);
/* The JSON of an interface map. The first page is its entry. */
CwValue *cw_crawl_map_to_value (CwCrawlMap *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwCrawlMap, cw_crawl_map_free)

G_END_DECLS
