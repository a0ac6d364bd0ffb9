#include "config.h"

#include "widgets/cw-toolkit-names.h"

#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

/* A button is known by its icon. Some of the owners' types are private, so all go by name. */
static const struct {
  const char *owner;
  const char *icon;
  const char *name;
} buttons[] = {
  { "AdwTab", "window-close-symbolic", N_ ("Close Tab") },
  { "AdwToastWidget", "window-close-symbolic", N_ ("Dismiss") },
  { "AdwEntryRow", "adw-entry-apply-symbolic", N_ ("Apply") },
  { "AdwPasswordEntryRow", "view-reveal-symbolic", N_ ("Show or Hide") },
  { "AdwPreferencesWindow", "edit-find-symbolic", N_ ("Search") },
  { "GtkShortcutsWindow", "edit-find-symbolic", N_ ("Search") },
  { "AdwAboutWindow", "go-previous-symbolic", N_ ("Back") },
};

static gboolean
is_inside (GtkWidget *widget, const char *type_name)
{
  GType type = g_type_from_name (type_name);

  return type != G_TYPE_INVALID && gtk_widget_get_ancestor (widget, type) != NULL;
}

static const char *
name_button (GtkWidget *button)
{
  GtkWidget *child = gtk_button_get_child (GTK_BUTTON (button));
  const char *icon = GTK_IS_IMAGE (child) ? gtk_image_get_icon_name (GTK_IMAGE (child)) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    if (g_strcmp0 (buttons[i].icon, icon) == 0 && is_inside (button, buttons[i].owner))
      return _ (buttons[i].name);
  if (GTK_IS_LABEL (child) && is_inside (button, "AdwAboutWindow"))
    return gtk_label_get_text (GTK_LABEL (child));
  return NULL;
}

static const char *
find_name (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (GTK_IS_MENU_BUTTON (widget) && ADW_IS_SPLIT_BUTTON (parent))
    return adw_split_button_get_dropdown_tooltip (ADW_SPLIT_BUTTON (parent));
  if (GTK_IS_MENU_BUTTON (widget) && is_inside (widget, "GtkShortcutsWindow"))
    return _ ("Section");
  if (GTK_IS_SEARCH_ENTRY (widget) &&
      (is_inside (widget, "GtkShortcutsWindow") || is_inside (widget, "AdwPreferencesWindow")))
    return _ ("Search");
  if (!GTK_IS_BUTTON (widget))
    return NULL;
  return GTK_IS_MENU_BUTTON (parent) ? find_name (parent) : name_button (widget);
}

/* GTK 4.8 leaves the mnemonic's mark in its name, and 4.22 gives it none. */
static void
name_menu_item (GtkWidget *item)
{
  GtkWidget *label = gtk_widget_get_first_child (item);

  while (label != NULL &&
         (!GTK_IS_LABEL (label) || !g_str_equal (gtk_widget_get_css_name (label), "label")))
    label = gtk_widget_get_next_sibling (label);
  if (label != NULL)
    cw_ui_set_name (item, gtk_label_get_text (GTK_LABEL (label)));
}

static gboolean
on_mapped (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  const char *name = find_name (widget);

  if (name != NULL)
    cw_ui_set_name (widget, name);
  else if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    name_menu_item (widget);
  return TRUE;
}

void
cw_toolkit_names_install (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (widget_class)), 0,
                              on_mapped, NULL, NULL);
}
