#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define CW_UI_RESOURCES "/io/github/casewright/Casewright/"

/* Shorthands for building small widgets. @classes are style classes with spaces between them, or
 * NULL. No text is read as markup. */

GtkWidget *cw_ui_style (gpointer widget, const char *classes);
void cw_ui_set_class (gpointer widget, const char *name, gboolean on);
/* Of the NULL-terminated @all, leaves only @chosen on the widget; none if that is NULL. */
void cw_ui_choose_class (gpointer widget, const char *const *all, const char *chosen);
void cw_ui_set_name (gpointer widget, const char *accessible_name);

/* One line, cut short with an ellipsis where it does not fit. */
GtkWidget *cw_ui_label (const char *text, const char *classes);
GtkWidget *cw_ui_paragraph (const char *text, const char *classes);
/* Hides the label if @text is NULL. */
void cw_ui_show_text (gpointer label, const char *text);
GtkWidget *cw_ui_icon_button (const char *icon, const char *tooltip, const char *classes);

/* Returns @child. */
gpointer cw_ui_append (gpointer box, GtkWidget *child);
void cw_ui_remove_children (gpointer widget);
/* An AdwActionRow at the end of a boxed list. */
GtkWidget *cw_ui_append_row (GtkListBox *list, const char *title, const char *subtitle);
void cw_ui_remove_rows (GtkListBox *list);
/* Says how many of @total are not @shown, or @empty if there are none at all. */
void cw_ui_end_rows (GtkListBox *list, guint shown, guint total, const char *empty);
/* A control under its title, with help below unless that is NULL. Returns @control. */
gpointer cw_ui_append_field (gpointer box, const char *title, GtkWidget *control, const char *help);
/* A text view that wraps, and lets Tab move on. */
GtkWidget *cw_ui_text_view (const char *classes);
char *cw_ui_dup_buffer_text (GtkTextBuffer *buffer);

/* Pops it up on @parent, at @at if that is not NULL, and drops it once it has closed. */
void cw_ui_popup (GtkPopover *popover, GtkWidget *parent, const GdkRectangle *at);
/* A dialog with one button, over the window of @parent. */
void cw_ui_tell (GtkWidget *parent, const char *heading, const char *body);
/* One with Cancel and @verb, whose response is "yes". The caller presents it. */
AdwMessageDialog *cw_ui_ask (GtkWidget *parent, const char *heading, const char *body,
                             const char *verb, AdwResponseAppearance look);
/* Shows a GtkFileChooserNative, which it takes over. @parent is the callback's source. */
void cw_ui_choose_file_async (gpointer chooser, GtkWidget *parent, GAsyncReadyCallback callback,
                              gpointer data);
/* NULL if that was cancelled. */
GFile *cw_ui_choose_file_finish (GAsyncResult *result);
void cw_ui_close_on_escape (GtkWindow *window);
/* @trigger is such as "<Control>l". */
void cw_ui_add_shortcut (gpointer widget, const char *trigger, GtkShortcutFunc func, gpointer data);

G_END_DECLS
