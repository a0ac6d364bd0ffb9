#pragma once

#include "editor/cw-capture.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Says what to do in the browser while recording or picking, and is hidden otherwise. */
#define CW_TYPE_CAPTURE_BAR (cw_capture_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwCaptureBar, cw_capture_bar, CW, CAPTURE_BAR, AdwBin)

GtkWidget *cw_capture_bar_new (CwCapture *capture);

G_END_DECLS
