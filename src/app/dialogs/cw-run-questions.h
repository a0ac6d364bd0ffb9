#pragma once

#include "editor/cw-debugger.h"

G_BEGIN_DECLS

/* cw_debugger_run(), after asking over @parent's window for the secret and required inputs that
 * have no value. */
void cw_run_after_asking (CwDebugger *debugger, CwRunMode mode, const char *block_id,
                          GtkWidget *parent);

/* If the latest run stopped for want of the user's consent, asks for it, and then runs again. */
void cw_run_ask_consent (CwDebugger *debugger, GtkWidget *parent);

G_END_DECLS
