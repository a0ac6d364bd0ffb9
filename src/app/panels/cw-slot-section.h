#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The chips of a test's inputs, outputs, variables or metadata. */
#define CW_TYPE_SLOT_SECTION (cw_slot_section_get_type ())
G_DECLARE_FINAL_TYPE (CwSlotSection, cw_slot_section, CW, SLOT_SECTION, CwPanel)

GtkWidget *cw_slot_section_new (CwDebugger *debugger, CwSection section);

/* Links the slot @name to @link. If it has a value already, asks how, in a popover on @anchor. */
void cw_slot_offer_link (CwEditor *editor, CwSection section, const char *name, const CwLink *link,
                         GtkWidget *anchor);

G_END_DECLS
