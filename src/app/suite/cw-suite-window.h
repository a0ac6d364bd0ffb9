#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Runs the tests of a project folder, or of a folder or a tag in it, and lists its flakiest. */
#define CW_TYPE_SUITE_WINDOW (cw_suite_window_get_type ())
G_DECLARE_FINAL_TYPE (CwSuiteWindow, cw_suite_window, CW, SUITE_WINDOW, AdwWindow)

/* Shows the one that @root has already, or a new one. */
void cw_suite_window_open (GFile *root);

G_END_DECLS
