#include "run/cw-project.h"

#include "model/cw-environment.h"

#include <stdlib.h>

static gboolean
is_too_wide (GFile *folder)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());

  return g_file_equal (folder, home) || g_file_has_prefix (home, folder) ||
         !g_file_has_parent (folder, NULL);
}

static gboolean
holds (GFile *folder, const char *name)
{
  g_autoptr (GFile) child = g_file_get_child (folder, name);

  return g_file_query_exists (child, NULL);
}

GFile *
cw_project_find (GFile *file, GFile *fallback)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);

  while (folder != NULL && !is_too_wide (folder)) {
    g_autoptr (GFile) child = g_steal_pointer (&folder);

    if (holds (child, CW_PROJECT_FILE) || holds (child, ".git"))
      return g_steal_pointer (&child);
    folder = g_file_get_parent (child);
  }
  if (fallback != NULL && g_file_has_prefix (file, fallback) && !is_too_wide (fallback))
    return g_object_ref (fallback);
  return g_file_get_parent (file);
}

/* Where the links on its way lead. What does not exist yet is taken as written. */
static GFile *
dup_real_file (GFile *file)
{
  g_autofree char *real = g_file_is_native (file) ? realpath (g_file_peek_path (file), NULL) : NULL;

  return real != NULL ? g_file_new_for_path (real) : g_object_ref (file);
}

gboolean
cw_project_contains (GFile *project, GFile *file)
{
  g_autoptr (GFile) real_project = project != NULL ? dup_real_file (project) : NULL;
  g_autoptr (GFile) real_file = dup_real_file (file);

  if (project == NULL)
    return FALSE;
  if (!g_file_query_exists (file, NULL))
    return g_file_has_prefix (file, project);
  return g_file_has_prefix (real_file, real_project) || g_file_equal (real_file, real_project);
}
