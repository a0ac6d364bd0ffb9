#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* What the static checks find. Each leads to its place. */
#define CW_TYPE_PROBLEMS (cw_problems_get_type ())
G_DECLARE_FINAL_TYPE (CwProblems, cw_problems, CW, PROBLEMS, CwPanel)

GtkWidget *cw_problems_new (CwDebugger *debugger);

G_END_DECLS
