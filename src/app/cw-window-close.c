/* Closing tabs and windows, and asking about unsaved work. A window closes tab by tab. */

#include "config.h"

#include "cw-window-private.h"

#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

static gboolean
is_modified (AdwTabPage *page)
{
  return cw_document_get_modified (
      cw_editor_get_document (cw_tab_get_editor (CW_TAB (adw_tab_page_get_child (page)))));
}

static void
finish_closing (CwTab *tab, gboolean closes)
{
  CwWindow *self = CW_WINDOW (gtk_widget_get_root (GTK_WIDGET (tab)));
  gboolean goes_on = closes && self->is_closing;

  self->is_closing = FALSE;
  adw_tab_view_close_page_finish (self->tabs, adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab)),
                                  closes);
  if (goes_on)
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_saved (GObject *tab, GAsyncResult *result, gpointer unused)
{
  finish_closing (CW_TAB (tab), cw_tab_save_finish (CW_TAB (tab), result));
}

static void
on_answered (CwTab *tab, const char *response)
{
  if (g_str_equal (response, "save"))
    cw_tab_save_async (tab, FALSE, on_saved, NULL);
  else
    finish_closing (tab, g_str_equal (response, "yes"));
}

static gboolean
on_close_page (CwWindow *self, AdwTabPage *page)
{
  CwTab *tab = CW_TAB (adw_tab_page_get_child (page));
  const char *name = cw_editor_get_case (cw_tab_get_editor (tab))->name;
  g_autofree char *body = g_strdup_printf (_ ("“%s” has changes that are not saved."),
                                           name != NULL ? name : _ ("New Test"));
  AdwMessageDialog *dialog;

  if (!is_modified (page))
    return GDK_EVENT_PROPAGATE;
  adw_tab_view_set_selected_page (self->tabs, page);
  dialog = cw_ui_ask (GTK_WIDGET (self), _ ("Save Changes?"), body, _ ("_Discard"),
                      ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_add_response (dialog, "save", _ ("_Save"));
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answered), tab, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return GDK_EVENT_STOP;
}

static gboolean
on_close_request (CwWindow *self)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++) {
    if (is_modified (adw_tab_view_get_nth_page (self->tabs, i))) {
      self->is_closing = TRUE;
      adw_tab_view_close_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, i));
      return GDK_EVENT_STOP;
    }
  }
  while (adw_tab_view_get_n_pages (self->tabs) > 0)
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, 0));
  return GDK_EVENT_PROPAGATE;
}

void
cw_window_init_closing (CwWindow *self)
{
  g_signal_connect_swapped (self->tabs, "close-page", G_CALLBACK (on_close_page), self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
}
