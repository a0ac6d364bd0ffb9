#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The name, type and value of the selected slot. */
#define CW_TYPE_SLOT_FORM (cw_slot_form_get_type ())
G_DECLARE_FINAL_TYPE (CwSlotForm, cw_slot_form, CW, SLOT_FORM, CwPanel)

GtkWidget *cw_slot_form_new (CwDebugger *debugger);

G_END_DECLS
