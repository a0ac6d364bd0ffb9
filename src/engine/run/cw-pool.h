#pragma once

#include "device/cw-device.h"
#include "run/reuse/cw-fragment-cache.h"

G_BEGIN_DECLS

/* What sessions share: browsers, blank pages made ahead, fragments, and the demo sites' servers.
 * Each is started when it is first asked for. Any thread may call it, and calls block. */
typedef struct _CwPool CwPool;

CwPool *cw_pool_new (void);
void cw_pool_free (CwPool *self);

/* A blank page, in a browser that is started again if it has died. @device holds the caller's
 * browser with these @options, or NULL, and is given the page's. A browser that cannot isolate is
 * the caller's alone. */
CwPage *cw_pool_open_page (CwPool *self, const CwDeviceOptions *options, CwDevice **device,
                           GCancellable *cancellable, GError **error);
/* Says how many pages are likely to be asked for later, so that the next can be made ahead. */
void cw_pool_expect (CwPool *self, guint pages);
/* Each browser ends once its pages have gone. No other thread may be using the pool. */
void cw_pool_drop_browsers (CwPool *self);

CwFragmentCache *cw_pool_get_fragments (CwPool *self);

/* The base URL of a demo site, borrowed. */
const char *cw_pool_ensure_demo (CwPool *self, const char *name, GError **error);
/* The same by name, as an object, for the sites that are running. */
CwValue *cw_pool_list_demos (CwPool *self);

/* Equal for options that one browser can serve. */
char *cw_device_options_dup_key (const CwDeviceOptions *options);

G_END_DECLS
