#pragma once

#include "device/cw-device.h"

G_BEGIN_DECLS

#define CW_CHROMIUM_MOBILE "chromium-mobile"

/* Chromium or Chrome on this machine, driven over the DevTools pipe. */
CwDevice *cw_chromium_open (const CwDeviceOptions *options, GCancellable *cancellable,
                            GError **error);

G_END_DECLS
