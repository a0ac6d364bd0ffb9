#pragma once

#include "panels/cw-panel.h"

G_BEGIN_DECLS

/* The elements that a failed step's lost target could be, each with a picture and a button that
 * puts it into the test. It shows only while the block still has that target. */
#define CW_TYPE_REPAIR_VIEW (cw_repair_view_get_type ())
G_DECLARE_FINAL_TYPE (CwRepairView, cw_repair_view, CW, REPAIR_VIEW, CwPanel)

CwRepairView *cw_repair_view_new (CwDebugger *debugger);
/* @step may be NULL. */
void cw_repair_view_set_step (CwRepairView *self, CwStepResult *step);

/* Shows what @picture does, now and later, in a window of its own. */
void cw_picture_enlarge (GtkPicture *picture);

G_END_DECLS
