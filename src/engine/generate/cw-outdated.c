#include "generate/cw-outdated.h"

static gboolean
has_old_path (CwBlock *block, CwMap *map)
{
  const char *from = cw_value_get_text (cw_value_at (block->transitions, 0), "source");
  CwScreen *source = from != NULL ? cw_map_get_screen (map, from) : NULL;
  CwScreen *target = cw_map_get_screen (map, block->name);
  g_autoptr (GPtrArray) path =
      source != NULL && target != NULL ? cw_map_find_path (map, source, target) : NULL;
  g_autoptr (CwValue) current = path != NULL ? cw_map_path_to_value (path) : NULL;

  return target == NULL ||
         (from != NULL && (current == NULL || !cw_value_equal (current, block->transitions)));
}

static gboolean
is_outdated (CwBlock *block, CwMap *map)
{
  if (block->name == NULL || block->unresolved != NULL)
    return FALSE;
  if (block->type == CW_NODE_NAVIGATION)
    return has_old_path (block, map);
  return (block->type == CW_NODE_ACTION || block->type == CW_NODE_VERIFICATION) &&
         cw_block_get_spec (block) == NULL &&
         cw_map_get_named_step (map, block->type, block->name) == NULL;
}

GPtrArray *
cw_case_list_outdated (CwCase *test, CwMap *map)
{
  GPtrArray *blocks = g_ptr_array_new ();

  for (guint i = 0; i < test->blocks->len; i++)
    if (is_outdated (test->blocks->pdata[i], map))
      g_ptr_array_add (blocks, test->blocks->pdata[i]);
  return blocks;
}
