#include "config.h"

#include "cw-window-private.h"

#include "cw-test-file.h"
#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (CwWindow, cw_window, ADW_TYPE_APPLICATION_WINDOW)

CwTab *
cw_window_get_tab (CwWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);

  return page != NULL ? CW_TAB (adw_tab_page_get_child (page)) : NULL;
}

static void
on_tab_changed (CwWindow *self, CwTab *tab)
{
  AdwTabPage *page = adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab));
  g_autofree char *title = cw_tab_dup_title (tab);

  adw_tab_page_set_title (page, title);
  adw_tab_page_set_loading (page, cw_debugger_is_running (cw_tab_get_debugger (tab)));
  if (tab == cw_window_get_tab (self))
    cw_window_update_header (self);
}

static void
on_page_attached (CwWindow *self, AdwTabPage *page)
{
  g_signal_connect_object (adw_tab_page_get_child (page), "changed", G_CALLBACK (on_tab_changed),
                           self, G_CONNECT_SWAPPED);
  on_tab_changed (self, CW_TAB (adw_tab_page_get_child (page)));
}

static void
on_page_detached (CwWindow *self, AdwTabPage *page)
{
  g_signal_handlers_disconnect_by_func (adw_tab_page_get_child (page), on_tab_changed, self);
}

static void
on_page_selected (CwWindow *self)
{
  CwTab *tab = cw_window_get_tab (self);

  if (gtk_widget_in_destruction (GTK_WIDGET (self)))
    return;
  gtk_widget_insert_action_group (GTK_WIDGET (self), "editor",
                                  tab != NULL ? cw_tab_get_actions (tab) : NULL);
  gtk_stack_set_visible_child_name (self->stack, tab != NULL ? "tabs" : "welcome");
  cw_window_update_header (self);
}

static AdwTabView *
on_create_window (CwWindow *self)
{
  CwWindow *window = cw_window_new (cw_application_get_default ());

  gtk_window_present (GTK_WINDOW (window));
  return window->tabs;
}

void
cw_window_add_tab (CwWindow *self, CwTab *tab)
{
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (tab)));
  gtk_widget_grab_focus (GTK_WIDGET (tab));
}

static gboolean
show_tab_of (CwWindow *self, GFile *file)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++) {
    AdwTabPage *page = adw_tab_view_get_nth_page (self->tabs, i);
    GFile *open = cw_editor_get_file (cw_tab_get_editor (CW_TAB (adw_tab_page_get_child (page))));

    if (open != NULL && g_file_equal (open, file)) {
      adw_tab_view_set_selected_page (self->tabs, page);
      return TRUE;
    }
  }
  return FALSE;
}

static void
on_loaded (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (CwWindow) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *etag = NULL;
  g_autoptr (CwCase) test = cw_test_file_load_finish (G_FILE (file), result, &etag, &error);

  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;
  if (test == NULL)
    cw_ui_tell (GTK_WIDGET (self), _ ("Could Not Open the Test"), error->message);
  else if (!show_tab_of (self, G_FILE (file)))
    cw_window_add_tab (self, cw_tab_new (test, G_FILE (file), etag));
}

void
cw_window_open (CwWindow *self, GFile *file)
{
  if (!show_tab_of (self, file))
    cw_test_file_load_async (file, NULL, on_loaded, g_object_ref (self));
}

static void
on_file_chosen (GObject *window, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GFile) file = cw_test_file_choose_finish (result);

  if (file != NULL)
    cw_window_open (CW_WINDOW (window), file);
}

static void
open_test (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CwTab *tab = cw_window_get_tab (CW_WINDOW (widget));

  cw_test_file_choose_async (widget,
                             tab != NULL ? cw_editor_get_file (cw_tab_get_editor (tab)) : NULL,
                             NULL, on_file_chosen, NULL);
}

static void
new_test (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (CwCase) test = cw_test_file_make_new (NULL);

  cw_window_add_tab (CW_WINDOW (widget), cw_tab_new (test, NULL, NULL));
}

static void
close_test (GtkWidget *widget, const char *action, GVariant *parameter)
{
  AdwTabView *tabs = CW_WINDOW (widget)->tabs;

  if (adw_tab_view_get_selected_page (tabs) != NULL)
    adw_tab_view_close_page (tabs, adw_tab_view_get_selected_page (tabs));
  else
    gtk_window_close (GTK_WINDOW (widget));
}

static void
choose_interface (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cw_window_choose_interface (CW_WINDOW (widget));
}

CwWindow *
cw_window_new (CwApplication *application)
{
  CwWindow *self = g_object_new (CW_TYPE_WINDOW, "application", application, NULL);
  GSettings *settings = cw_application_get_settings (application);
  g_autoptr (GAction) show_browser = g_settings_create_action (settings, "show-browser");

  g_action_map_add_action (G_ACTION_MAP (self), show_browser);
  g_settings_bind (settings, "window-width", self, "default-width",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_settings_bind (settings, "window-height", self, "default-height",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  g_settings_bind (settings, "window-maximized", self, "maximized",
                   G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET);
  return self;
}

static void
cw_window_class_init (CwWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_install_action (widget_class, "win.new", NULL, new_test);
  gtk_widget_class_install_action (widget_class, "win.open", NULL, open_test);
  gtk_widget_class_install_action (widget_class, "win.close", NULL, close_test);
  gtk_widget_class_install_action (widget_class, "win.choose-interface", NULL, choose_interface);
  gtk_widget_class_set_template_from_resource (widget_class, CW_UI_RESOURCES "window.ui");
  gtk_widget_class_bind_template_child (widget_class, CwWindow, title);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, start_tools);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, end_tools);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, toolbox_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, panel_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, interface_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, interface_label);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, device_label);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, devices);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, stop_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, tabs);
  gtk_widget_class_bind_template_callback (widget_class, on_page_attached);
  gtk_widget_class_bind_template_callback (widget_class, on_page_detached);
  gtk_widget_class_bind_template_callback (widget_class, on_page_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_create_window);
}

static void
cw_window_init (CwWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_window_init_header (self);
  cw_window_init_closing (self);
  on_page_selected (self);
}
