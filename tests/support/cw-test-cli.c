#include "cw-test-cli.h"

CwTestCli *
cw_test_cli_start (const char *line)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
  g_autofree char *relative =
      g_test_build_filename (G_TEST_BUILT, "..", "src", "cli", "casewright-cli", NULL);
  g_autofree char *program = g_canonicalize_filename (relative, NULL);
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) error = NULL;
  CwTestCli *self = g_new0 (CwTestCli, 1);

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
  g_subprocess_launcher_set_cwd (launcher, g_get_home_dir ());
  g_subprocess_launcher_setenv (launcher, "HOME", g_get_home_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", g_get_user_data_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "G_DEBUG", "gc-friendly,fatal-warnings", TRUE);
  /* A sanitizer's own code is 1, which would pass for a failed test. */
  g_subprocess_launcher_setenv (launcher, "ASAN_OPTIONS", "exitcode=99", TRUE);

  g_ptr_array_add (arguments, program);
  for (guint i = 0; words[i] != NULL; i++) {
    char *equals = arguments->len == 1 ? strchr (words[i], '=') : NULL;

    if (equals != NULL) {
      *equals = '\0';
      g_subprocess_launcher_setenv (launcher, words[i], equals + 1, TRUE);
    } else {
      g_ptr_array_add (arguments, words[i]);
    }
  }
  g_ptr_array_add (arguments, NULL);
  self->process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) arguments->pdata, &error);
  g_assert_no_error (error);
  return self;
}

void
cw_test_cli_wait (CwTestCli *self, int code)
{
  g_autoptr (GError) error = NULL;

  g_subprocess_communicate_utf8 (self->process, NULL, NULL, &self->out, &self->err, &error);
  g_assert_no_error (error);
  if (!g_subprocess_get_if_exited (self->process) ||
      g_subprocess_get_exit_status (self->process) != code ||
      strstr (self->err, "runtime error:") != NULL)
    g_error ("Wanted the exit code %d, and got the status %#x:\n%s\n%s", code,
             g_subprocess_get_status (self->process), self->out, self->err);
  self->json = cw_json_parse (self->out, -1, NULL);
}

CwTestCli *
cw_test_cli_run (const char *line, int code)
{
  CwTestCli *self = cw_test_cli_start (line);

  cw_test_cli_wait (self, code);
  return self;
}

void
cw_test_cli_free (CwTestCli *self)
{
  g_object_unref (self->process);
  g_free (self->out);
  g_free (self->err);
  cw_value_unref (self->json);
  g_free (self);
}
