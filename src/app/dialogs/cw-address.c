#include "config.h"

#include "dialogs/cw-address.h"

char *
cw_address_dup_typed (GtkEditable *entry)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  /* A machine known by a number, or by a name with no domain, rarely has a certificate. */
  gboolean is_local = g_regex_match_simple ("^([\\d.]+|[^./:]+|\\[.*\\])([:/]|$)", typed, 0, 0);

  if (*typed == '\0' || strstr (typed, "://") != NULL)
    return g_steal_pointer (&typed);
  return g_strconcat (is_local ? "http://" : "https://", typed, NULL);
}
