#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The past runs of the test's file. It emits "shown" once the debugger shows the one picked. */
#define CW_TYPE_HISTORY_PANEL (cw_history_panel_get_type ())
G_DECLARE_FINAL_TYPE (CwHistoryPanel, cw_history_panel, CW, HISTORY_PANEL, CwPanel)

GtkWidget *cw_history_panel_new (CwDebugger *debugger, CwStore *store);

G_END_DECLS
