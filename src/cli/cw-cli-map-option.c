#include "cw-cli-map-option.h"

#include "model/cw-error.h"
#include "model/cw-file.h"

CwMap *
cw_cli_find_map (CwCli *cli, const char *interface, GFile *test, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (interface);
  g_autoptr (GFile) here = g_file_new_for_path (".");
  g_autoptr (GFile) folder = test != NULL ? g_file_get_parent (test) : NULL;
  g_autoptr (GError) failure = NULL;
  CwMap *map;

  if (strchr (interface, '/') != NULL || cw_name_has_suffix (interface, ".json"))
    return cw_map_load (file, cli->cancellable, error);
  map = cw_map_find (interface, folder != NULL ? folder : here, cli->cancellable, &failure);
  if (folder != NULL && g_error_matches (failure, CW_INPUT_ERROR, CW_INPUT_ERROR_NOT_FOUND))
    return cw_map_find (interface, here, cli->cancellable, error);
  if (map == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return map;
}
