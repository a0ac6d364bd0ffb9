#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The latest run: its verdict, why it failed, the page, and its steps. */
#define CW_TYPE_RUN_PANEL (cw_run_panel_get_type ())
G_DECLARE_FINAL_TYPE (CwRunPanel, cw_run_panel, CW, RUN_PANEL, CwPanel)

GtkWidget *cw_run_panel_new (CwDebugger *debugger);

G_END_DECLS
