#pragma once

#include "generate/cw-generator.h"
#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Turns a prompt into the editor's graph, and tells how it was read. It emits "generated" once the
 * graph has been replaced. */
#define CW_TYPE_PROMPT_BAR (cw_prompt_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwPromptBar, cw_prompt_bar, CW, PROMPT_BAR, CwPanel)

GtkWidget *cw_prompt_bar_new (CwDebugger *debugger, CwGenerator *generator);

G_END_DECLS
