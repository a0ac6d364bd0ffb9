#pragma once

#include "device/cw-context.h"
#include "device/cw-launcher.h"
#include "device/cw-page.h"

G_BEGIN_DECLS

/* The device layer, from the top:
 *
 *   CwPage      one call for each block: waiting, retrying, messages and evidence. It knows no
 *               driver, and is all that the executor needs.                        cw-page.h
 *   CwLocator   a parsed locator.                                                  cw-locator.h
 *   CwContext   what a driver does in one isolated set of cookies, storage and tabs. cw-context.h
 *   CwDevice    one running browser, which makes contexts.
 *   CwLauncher  how programs are found and started.                                cw-launcher.h
 *
 *   device = cw_device_open (&(CwDeviceOptions) { .name = "chromium" }, cancellable, &error);
 *   page = cw_device_open_page (device, cancellable, &error);
 *
 * Every call blocks, so belongs on a worker thread, and ends promptly with G_IO_ERROR_CANCELLED
 * when cancelled. Any number of threads may share a device; a page or a context serves one thread
 * at a time. A page keeps its device alive, and dropping the last reference ends the browser and
 * removes its profile. */

typedef enum {
  CW_DEVICE_CAN_ISOLATE = 1 << 0, /* several contexts at once */
  CW_DEVICE_CAN_OBSERVE = 1 << 1, /* network and console events */
  CW_DEVICE_CAN_SCREENCAST = 1 << 2,
  CW_DEVICE_CAN_DOWNLOAD = 1 << 3,
  CW_DEVICE_CAN_HEAR = 1 << 4, /* cw_page_check_audio() */
} CwDeviceCapabilities;

typedef struct {
  const char *name; /* "chromium" (also for NULL or "") or "chromium-mobile" */
  const char *host; /* "local" (also for NULL or "") */
  gboolean headed;
  CwLauncher *launcher; /* NULL to start programs directly */
  /* NULL, or an object with any of:
   *   "locale", "timezone"   such as "de-DE" and "Europe/Berlin"
   *   "accept_self_signed"   true
   *   "proxy"                {"server", "bypass": [hosts], "username", "password"}
   *   "http_auth"            {"username", "password", "origin": an address on the one site} */
  CwValue *settings;
} CwDeviceOptions;

#define CW_TYPE_DEVICE (cw_device_get_type ())
G_DECLARE_INTERFACE (CwDevice, cw_device, CW, DEVICE, GObject)

struct _CwDeviceInterface {
  GTypeInterface parent;

  CwDeviceCapabilities capabilities;
  gboolean (*is_alive) (CwDevice *self);
  CwContext *(*open_context) (CwDevice *self, GCancellable *cancellable, GError **error);
};

/* The names that cw_device_open() knows. */
const char *const *cw_device_get_names (void);

/* Starts the browser: $CASEWRIGHT_BROWSER, or the best one on the PATH. Fails in CW_DEVICE_ERROR,
 * with UNSUPPORTED for a name or a host that no driver serves. */
CwDevice *cw_device_open (const CwDeviceOptions *options, GCancellable *cancellable,
                          GError **error);

CwDeviceCapabilities cw_device_get_capabilities (CwDevice *self);
/* FALSE once the browser has gone; the caller then opens another device. */
gboolean cw_device_is_alive (CwDevice *self);

/* A blank tab in a new context, which shares nothing with any other. */
CwPage *cw_device_open_page (CwDevice *self, GCancellable *cancellable, GError **error);

G_END_DECLS
