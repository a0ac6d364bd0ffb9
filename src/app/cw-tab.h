#pragma once

#include "editor/cw-debugger.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* One test in a window: the toolbox and chips, the canvas with its prompt bar, and the side panel.
 * It emits "changed" when anything that the header bar shows may have. */
#define CW_TYPE_TAB (cw_tab_get_type ())
G_DECLARE_FINAL_TYPE (CwTab, cw_tab, CW, TAB, AdwBin)

/* Every block of @test has a position. @file and @etag are NULL for a test that is not on disk. */
CwTab *cw_tab_new (CwCase *test, GFile *file, const char *etag);

CwEditor *cw_tab_get_editor (CwTab *self);
CwDebugger *cw_tab_get_debugger (CwTab *self);
/* The window offers these as "editor.…" while the tab is in front. */
GActionGroup *cw_tab_get_actions (CwTab *self);
char *cw_tab_dup_title (CwTab *self);

/* Asks for a file if it has none, or if @choose. The user is told of any failure. */
void cw_tab_save_async (CwTab *self, gboolean choose, GAsyncReadyCallback callback, gpointer data);
gboolean cw_tab_save_finish (CwTab *self, GAsyncResult *result);

G_END_DECLS
