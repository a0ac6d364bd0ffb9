#include "config.h"

#include "device/cw-device.h"

#include "device/chromium/cw-chromium.h"
#include "device/cw-page-private.h"

#include <glib/gi18n-lib.h>

#define SETTINGS_KEY "cw-settings"

G_DEFINE_INTERFACE (CwDevice, cw_device, G_TYPE_OBJECT)

static void
cw_device_default_init (CwDeviceInterface *iface)
{
}

const char *const *
cw_device_get_names (void)
{
  static const char *const names[] = { "chromium", CW_CHROMIUM_MOBILE, NULL };

  return names;
}

static gboolean
is_given (const char *text)
{
  return text != NULL && *text != '\0';
}

CwDevice *
cw_device_open (const CwDeviceOptions *options, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwLauncher) direct = g_object_new (CW_TYPE_LAUNCHER, NULL);
  CwDeviceOptions complete = *options;
  CwDevice *self;

  if (is_given (options->host) && !g_str_equal (options->host, "local")) {
    /* Not quoted, since the address of a host often holds a password. */
    g_set_error_literal (error, CW_DEVICE_ERROR, CW_DEVICE_ERROR_UNSUPPORTED,
                         _ ("Tests can only run on the host “local”"));
    return NULL;
  }
  if (is_given (options->name) && !g_strv_contains (cw_device_get_names (), options->name)) {
    g_autofree char *names = g_strjoinv (", ", (char **) cw_device_get_names ());

    g_set_error (error, CW_DEVICE_ERROR, CW_DEVICE_ERROR_UNSUPPORTED,
                 _ ("There is no device “%s”; the devices are: %s"), options->name, names);
    return NULL;
  }
  if (complete.launcher == NULL)
    complete.launcher = direct;
  self = cw_chromium_open (&complete, cancellable, error);
  if (self != NULL)
    g_object_set_data_full (G_OBJECT (self), SETTINGS_KEY, cw_value_ref (options->settings),
                            (GDestroyNotify) cw_value_unref);
  return self;
}

CwDeviceCapabilities
cw_device_get_capabilities (CwDevice *self)
{
  return CW_DEVICE_GET_IFACE (self)->capabilities;
}

gboolean
cw_device_is_alive (CwDevice *self)
{
  return CW_DEVICE_GET_IFACE (self)->is_alive (self);
}

CwPage *
cw_device_open_page (CwDevice *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwContext) context =
      CW_DEVICE_GET_IFACE (self)->open_context (self, cancellable, error);
  CwPage *page = context != NULL ? cw_page_new (context) : NULL;

  if (page != NULL)
    page->settings = cw_value_ref (g_object_get_data (G_OBJECT (self), SETTINGS_KEY));
  return page;
}
