#pragma once

#include "editor/cw-debugger.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Asks over @parent's window for the secret and required inputs that have no value. Gives the
 * dialog, whose response is "yes" once the editor has them, or NULL if there is nothing to ask. */
AdwMessageDialog *cw_run_ask_values (CwDebugger *debugger, GtkWidget *parent);
/* cw_debugger_run(), after that. */
void cw_run_after_asking (CwDebugger *debugger, CwRunMode mode, const char *block_id,
                          GtkWidget *parent);

/* If the latest run stopped for want of the user's consent, asks for it, and then runs again. */
void cw_run_ask_consent (CwDebugger *debugger, GtkWidget *parent);

G_END_DECLS
