#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Where NAME.interface.json and the example tests are among the resources. */
#define CW_DEMO_RESOURCES "/io/github/casewright/Casewright/demo/"
#define CW_EXAMPLE_RESOURCES "/io/github/casewright/Casewright/examples/"

/* A running demo site. It serves on 127.0.0.1 from a thread of its own, until the last reference
 * goes. Any thread may start, use or drop one. */
#define CW_TYPE_DEMO (cw_demo_get_type ())
G_DECLARE_FINAL_TYPE (CwDemo, cw_demo, CW, DEMO, GObject)

/* "demo-shop" and "demo-tv", then NULL. */
const char *const *cw_demo_get_names (void);
gboolean cw_demo_exists (const char *name);

/* A @port of 0 takes a free one. Fails with G_IO_ERROR_NOT_FOUND for an unknown name. */
CwDemo *cw_demo_start (const char *name, guint16 port, GError **error);

/* Such as "http://127.0.0.1:41234", with no slash at the end. */
const char *cw_demo_get_base_url (CwDemo *self);

G_END_DECLS
