#pragma once

#include "cw-application.h"
#include "cw-tab.h"

G_BEGIN_DECLS

#define CW_TYPE_WINDOW (cw_window_get_type ())
G_DECLARE_FINAL_TYPE (CwWindow, cw_window, CW, WINDOW, AdwApplicationWindow)

CwWindow *cw_window_new (CwApplication *application);

/* Opens the test in a tab, or shows the tab that has it, or tells why it cannot. */
void cw_window_open (CwWindow *self, GFile *file);
/* Takes a floating @tab, and brings it to the front. */
void cw_window_add_tab (CwWindow *self, CwTab *tab);
/* The one in front, or NULL. */
CwTab *cw_window_get_tab (CwWindow *self);

G_END_DECLS
