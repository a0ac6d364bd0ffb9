#include "config.h"

#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

GtkWidget *
cw_ui_style (gpointer widget, const char *classes)
{
  g_auto (GStrv) names = g_strsplit (classes != NULL ? classes : "", " ", -1);

  for (guint i = 0; names[i] != NULL; i++)
    gtk_widget_add_css_class (widget, names[i]);
  return widget;
}

void
cw_ui_set_class (gpointer widget, const char *name, gboolean on)
{
  if (on)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
cw_ui_choose_class (gpointer widget, const char *const *all, const char *chosen)
{
  for (guint i = 0; all[i] != NULL; i++)
    cw_ui_set_class (widget, all[i], g_strcmp0 (all[i], chosen) == 0);
}

void
cw_ui_set_name (gpointer widget, const char *accessible_name)
{
  static const char key[] = "cw-accessible-name";

  /* GTK tells screen readers of every update, even one that changes nothing. */
  if (g_strcmp0 (g_object_get_data (widget, key), accessible_name) == 0)
    return;
  g_object_set_data_full (widget, key, g_strdup (accessible_name), g_free);
  gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
}

GtkWidget *
cw_ui_label (const char *text, const char *classes)
{
  return cw_ui_style (g_object_new (GTK_TYPE_LABEL, "label", text != NULL ? text : "", "xalign",
                                    0.f, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                                    NULL),
                      classes);
}

GtkWidget *
cw_ui_paragraph (const char *text, const char *classes)
{
  return cw_ui_style (g_object_new (GTK_TYPE_LABEL, "label", text != NULL ? text : "", "xalign",
                                    0.f, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "max-width-chars", 24, NULL),
                      classes);
}

void
cw_ui_show_text (gpointer label, const char *text)
{
  gtk_label_set_label (label, text != NULL ? text : "");
  gtk_widget_set_visible (label, text != NULL);
}

GtkWidget *
cw_ui_icon_button (const char *icon, const char *tooltip, const char *classes)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon);

  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  cw_ui_set_name (button, tooltip);
  return cw_ui_style (button, classes);
}

gpointer
cw_ui_append (gpointer box, GtkWidget *child)
{
  gtk_widget_set_parent (child, box);
  return child;
}

void
cw_ui_remove_children (gpointer widget)
{
  while (gtk_widget_get_first_child (widget) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (widget));
}

GtkWidget *
cw_ui_append_row (GtkListBox *list, const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 2,
                                 "subtitle-lines", 2, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  gtk_list_box_append (list, row);
  return row;
}

void
cw_ui_remove_rows (GtkListBox *list)
{
  while (gtk_list_box_get_row_at_index (list, 0) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));
}

void
cw_ui_end_rows (GtkListBox *list, guint shown, guint total, const char *empty)
{
  g_autofree char *more = g_strdup_printf (_ ("and %u more"), total - shown);

  if (total == 0 || total > shown)
    cw_ui_style (cw_ui_append_row (list, total == 0 ? empty : more, ""), "dim-label");
}

gpointer
cw_ui_append_field (gpointer box, const char *title, GtkWidget *control, const char *help)
{
  GtkWidget *field = cw_ui_append (box, gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));

  cw_ui_append (field, cw_ui_label (title, "caption-heading"));
  cw_ui_append (field, control);
  cw_ui_set_name (control, title);
  if (help != NULL)
    cw_ui_append (field, cw_ui_paragraph (help, "caption dim-label"));
  return control;
}

GtkWidget *
cw_ui_text_view (const char *classes)
{
  return cw_ui_style (g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                    "accepts-tab", FALSE, "hexpand", TRUE, NULL),
                      classes);
}

char *
cw_ui_dup_buffer_text (GtkTextBuffer *buffer)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  return gtk_text_buffer_get_text (buffer, &start, &end, TRUE);
}

static void
drop_popover (gpointer popover)
{
  if (gtk_widget_get_parent (popover) != NULL)
    gtk_widget_unparent (popover);
}

static gboolean
drop_popover_in_idle (gpointer popover)
{
  drop_popover (popover);
  return G_SOURCE_REMOVE;
}

/* A menu closes before it activates its item, which then still needs the parent's actions. */
static void
on_popover_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, drop_popover_in_idle, g_object_ref (popover),
                   g_object_unref);
}

void
cw_ui_popup (GtkPopover *popover, GtkWidget *parent, const GdkRectangle *at)
{
  gtk_widget_set_parent (GTK_WIDGET (popover), parent);
  gtk_popover_set_pointing_to (popover, at);
  g_signal_connect (popover, "closed", G_CALLBACK (on_popover_closed), NULL);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (drop_popover), popover,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (popover);
}

void
cw_ui_tell (GtkWidget *parent, const char *heading, const char *body)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

/* An answer may close the window, and GTK would then keep a pointer to it. */
static void
let_go_of_window (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

AdwMessageDialog *
cw_ui_ask (GtkWidget *parent, const char *heading, const char *body, const char *verb,
           AdwResponseAppearance look)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "yes", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "yes", look);
  adw_message_dialog_set_default_response (dialog,
                                           look == ADW_RESPONSE_SUGGESTED ? "yes" : "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (let_go_of_window), NULL);
  return dialog;
}

static void
on_chosen (GtkFileChooser *chooser, int response, gpointer data)
{
  g_autoptr (GTask) task = data;

  g_task_return_pointer (
      task, response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL,
      g_object_unref);
  g_object_unref (chooser);
}

void
cw_ui_choose_file_async (gpointer chooser, GtkWidget *parent, GAsyncReadyCallback callback,
                         gpointer data)
{
  gtk_native_dialog_set_modal (chooser, TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (on_chosen),
                    g_task_new (parent, NULL, callback, data));
  gtk_native_dialog_show (chooser);
}

GFile *
cw_ui_choose_file_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static void
bind_key (gpointer widget, const char *trigger, GtkShortcutAction *action)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), action));
  gtk_widget_add_controller (widget, controller);
}

void
cw_ui_close_on_escape (GtkWindow *window)
{
  bind_key (window, "Escape", gtk_named_action_new ("window.close"));
}

void
cw_ui_add_shortcut (gpointer widget, const char *trigger, GtkShortcutFunc func, gpointer data)
{
  bind_key (widget, trigger, gtk_callback_action_new (func, data, NULL));
}
