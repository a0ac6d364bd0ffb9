#pragma once

#include "cw-window.h"

G_BEGIN_DECLS

struct _CwWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *start_tools;
  GtkWidget *end_tools;
  GtkWidget *toolbox_button;
  GtkWidget *panel_button;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkWidget *interface_button;
  GtkWidget *interface_label;
  GtkWidget *device_label;
  GMenu *devices;
  GtkWidget *run_button;
  GtkWidget *stop_button;
  GtkStack *stack;
  AdwTabView *tabs;

  gboolean is_closing;
};

void cw_window_init_header (CwWindow *self);
void cw_window_update_header (CwWindow *self);
void cw_window_choose_interface (CwWindow *self);

void cw_window_init_closing (CwWindow *self);

G_END_DECLS
