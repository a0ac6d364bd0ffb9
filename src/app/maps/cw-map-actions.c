#include "config.h"

#include "maps/cw-map-actions.h"

#include "maps/cw-map-site-dialog.h"
#include "maps/cw-map-window.h"
#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

static void
map_site (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cw_map_site_dialog_show (window);
}

static void
new_map (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cw_map_window_open_copy (window, NULL);
}

static void
edit_map (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CwTab *tab = cw_window_get_tab (window);
  CwMap *map = tab != NULL ? cw_editor_get_map (cw_tab_get_editor (tab)) : NULL;

  if (map == NULL)
    cw_ui_tell (window, _ ("No Map to Edit"),
                _ ("Choose an interface map for a test first, or map a site."));
  else if (map->built_in)
    cw_map_window_open_copy (window, map);
  else
    cw_map_window_open (window, map->file);
}

/* The map may have been saved in its own window meanwhile. */
static void
on_active_changed (CwWindow *window)
{
  CwTab *tab = gtk_window_is_active (GTK_WINDOW (window)) ? cw_window_get_tab (window) : NULL;

  if (tab != NULL)
    cw_editor_check_again (cw_tab_get_editor (tab));
}

void
cw_map_actions_attach (CwWindow *window)
{
  static const GActionEntry entries[] = { { "map-site", map_site },
                                          { "new-map", new_map },
                                          { "edit-map", edit_map } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
}
