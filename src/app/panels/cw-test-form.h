#pragma once

#include "panels/cw-panel.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The test's name, description, base URL and tags. */
#define CW_TYPE_TEST_FORM (cw_test_form_get_type ())
G_DECLARE_FINAL_TYPE (CwTestForm, cw_test_form, CW, TEST_FORM, CwPanel)

GtkWidget *cw_test_form_new (CwDebugger *debugger);

G_END_DECLS
