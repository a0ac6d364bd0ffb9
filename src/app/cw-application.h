#pragma once

#include "documents/cw-drafts.h"
#include "editor/cw-debugger.h"
#include "generate/cw-generator.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* What the windows share: the store, the generator, the drafts and the settings. */
#define CW_TYPE_APPLICATION (cw_application_get_type ())
G_DECLARE_FINAL_TYPE (CwApplication, cw_application, CW, APPLICATION, AdwApplication)

CwApplication *cw_application_new (void);
CwApplication *cw_application_get_default (void);

CwStore *cw_application_get_store (CwApplication *self);
CwGenerator *cw_application_get_generator (CwApplication *self);
GSettings *cw_application_get_settings (CwApplication *self);
CwDrafts *cw_application_get_drafts (CwApplication *self);

/* Makes the debugger's next run follow the preferences. */
void cw_application_prepare_run (CwApplication *self, CwDebugger *debugger);

/* Closes the runner's browser, and keeps the program alive until its profile has been removed. */
void cw_application_retire_runner (CwApplication *self, CwRunner *runner);

G_END_DECLS
