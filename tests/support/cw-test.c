#include "cw-test.h"

#include <glib/gstdio.h>
#include <locale.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#include <stdio.h>

/* GLib leaks the names of each test's folders on purpose, and only tells the leak checker so from
 * 2.76 on. Printing a test's result is the one hook that runs while those names are current. */
static void
excuse_folder_names (void)
{
  gconstpointer names[] = { g_get_home_dir (),           g_get_user_cache_dir (),
                            g_get_user_config_dir (),    g_get_user_data_dir (),
                            g_get_user_state_dir (),     g_get_user_runtime_dir (),
                            g_get_system_config_dirs (), g_get_system_data_dirs () };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    __lsan_ignore_object (names[i]);
}

static void
print_and_excuse_folders (const char *text)
{
  if (g_str_has_prefix (text, "ok "))
    excuse_folder_names ();
  fputs (text, stdout);
  fflush (stdout);
}
#endif

void
cw_test_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
#ifdef __SANITIZE_ADDRESS__
  if (glib_check_version (2, 76, 0) != NULL)
    g_set_print_handler (print_and_excuse_folders);
#endif
}

CwValue *
cw_test_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GError) error = NULL;
  CwValue *value = cw_json_parse (json, -1, &error);

  g_assert_no_error (error);
  return value;
}

GFile *
cw_test_write_file (const char *name, const char *contents, gssize length)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  /* Without flags, GLib 2.74 writes over an old file and leaves the rest of it. */
  g_unlink (path);
  g_file_set_contents_full (path, contents, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return g_file_new_for_path (path);
}

void
cw_test_keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

GAsyncResult *
cw_test_wait (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  return *slot;
}
