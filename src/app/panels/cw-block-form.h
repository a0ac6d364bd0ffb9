#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Every field of a block, with help, and its options and outputs. */
#define CW_TYPE_BLOCK_FORM (cw_block_form_get_type ())
G_DECLARE_FINAL_TYPE (CwBlockForm, cw_block_form, CW, BLOCK_FORM, CwPanel)

GtkWidget *cw_block_form_new (CwDebugger *debugger, CwBlock *block);

G_END_DECLS
