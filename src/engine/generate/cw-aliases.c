#include "generate/cw-aliases.h"

#include "model/cw-file.h"

char *
cw_map_dup_lookup_name (CwMap *map)
{
  return map->file != NULL && !map->built_in ? cw_file_dup_stem (map->file, CW_MAP_SUFFIX)
                                             : g_strdup (map->name);
}

static gboolean
has_text (CwValue *list, const char *text)
{
  for (guint i = 0; i < cw_value_length (list); i++)
    if (g_strcmp0 (cw_value_text (cw_value_at (list, i)), text) == 0)
      return TRUE;
  return FALSE;
}

static CwValue *
dup_with_aliases (CwValue *entry, CwValue *phrases, CwValue *added)
{
  CwValue *copy = cw_value_copy (entry);

  for (guint i = 0; i < cw_value_length (phrases); i++) {
    const char *phrase = cw_value_key_at (phrases, i),
               *name = cw_value_text (cw_value_at (phrases, i));
    CwValue *aliases = cw_value_get (copy, "aliases");

    if (g_strcmp0 (name, cw_value_get_text (entry, "name")) != 0 || has_text (aliases, phrase))
      continue;
    aliases =
        cw_value_kind (aliases) == CW_VALUE_LIST ? cw_value_copy (aliases) : cw_value_new_list ();
    cw_value_append (aliases, cw_value_new_text (phrase));
    cw_value_set (copy, "aliases", aliases);
    cw_value_set_text (added, phrase, name);
  }
  return copy;
}

CwValue *
cw_map_dup_with_aliases (CwMap *map, CwValue *phrases, CwValue *added)
{
  static const char *const sections[] = { "nodes", "actions", "verifications" };
  CwValue *source = cw_value_copy (map->source);

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    CwValue *entries = cw_value_get (map->source, sections[i]);
    CwValue *copies = entries != NULL ? cw_value_new_list () : NULL;

    for (guint k = 0; k < cw_value_length (entries); k++)
      cw_value_append (copies, dup_with_aliases (cw_value_at (entries, k), phrases, added));
    cw_value_set (source, sections[i], copies);
  }
  return source;
}
