#pragma once

#include "cw-tab.h"
#include "editor/cw-graph-view.h"
#include "panels/cw-inspector.h"

G_BEGIN_DECLS

struct _CwTab {
  AdwBin parent_instance;

  AdwToastOverlay *toasts;
  GtkWidget *toolbox_pane;
  GtkWidget *slots;
  GtkOverlay *stage;
  GtkWidget *side_pane;
  GtkStack *pages;

  CwEditor *editor;
  CwDebugger *debugger;
  CwGraphView *graph;
  GtkWidget *prompt;
  CwInspector *inspector;
  GtkStackPage *problems_page;
  GSimpleActionGroup *actions;
  AdwToast *toast;
  gboolean is_writing;
  char *etag; /* of the file as it was last read or written */
};

void cw_tab_init_actions (CwTab *self);
void cw_tab_show_page (CwTab *self, const char *name);

G_END_DECLS
