#include "generate/cw-outdated.h"

static gboolean
is_outdated (CwBlock *block, CwMap *map)
{
  if (block->name == NULL || block->unresolved != NULL)
    return FALSE;
  if (block->type == CW_NODE_NAVIGATION)
    return cw_map_get_screen (map, block->name) == NULL || !cw_map_has_path_of (map, block);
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
