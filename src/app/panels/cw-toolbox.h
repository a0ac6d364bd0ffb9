#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The blocks that can be added, by a click or a drag. */
#define CW_TYPE_TOOLBOX (cw_toolbox_get_type ())
G_DECLARE_FINAL_TYPE (CwToolbox, cw_toolbox, CW, TOOLBOX, CwPanel)

GtkWidget *cw_toolbox_new (CwDebugger *debugger);

G_END_DECLS
