#include "device/cw-launcher.h"

G_DEFINE_TYPE (CwLauncher, cw_launcher, G_TYPE_OBJECT)

gboolean
cw_launcher_is_sandboxed (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

/* Such as org.chromium.Chromium. */
static gboolean
is_flatpak_id (const char *name)
{
  return g_regex_match_simple ("^[a-z]\\w*(\\.[\\w-]+){2,}$", name, 0, 0);
}

static GStrvBuilder *
begin_command (void)
{
  GStrvBuilder *command = g_strv_builder_new ();

  /* The program ends when we do, and does not start in a folder that only the sandbox has. */
  if (cw_launcher_is_sandboxed ())
    g_strv_builder_add_many (command, "flatpak-spawn", "--host", "--watch-bus", "--directory=/",
                             NULL);
  return command;
}

/* What a shell on the host prints for @script with the argument @name, or NULL if it fails. */
static char *
ask_host (const char *script, const char *name)
{
  g_autoptr (GStrvBuilder) command = begin_command ();
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *answer = NULL;
  g_auto (GStrv) argv = NULL;

  g_strv_builder_add_many (command, "sh", "-c", script, "sh", name, NULL);
  argv = g_strv_builder_end (command);
  process =
      g_subprocess_newv ((const char *const *) argv,
                         G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
  if (process == NULL ||
      !g_subprocess_communicate_utf8 (process, NULL, NULL, &answer, NULL, NULL) ||
      !g_subprocess_get_successful (process))
    return NULL;
  return g_strchomp (g_steal_pointer (&answer));
}

static char *
find_program (CwLauncher *self, const char *name)
{
  char *path = cw_launcher_is_sandboxed () ? ask_host ("command -v -- \"$1\"", name)
                                           : g_find_program_in_path (name);

  if (path != NULL || !is_flatpak_id (name))
    return path;
  return ask_host ("flatpak info --show-ref \"$1\" >/dev/null && echo \"$1\"", name);
}

/* A sandbox has a /tmp of its own, but its cache has the same path on the host. */
static const char *
get_shared_folder (CwLauncher *self)
{
  return cw_launcher_is_sandboxed () ? g_get_user_cache_dir () : g_get_tmp_dir ();
}

static GSubprocess *
spawn (CwLauncher *self, GSubprocessLauncher *setup, const char *const *argv, GError **error)
{
  g_autoptr (GStrvBuilder) command = begin_command ();
  g_autofree char *shared = g_strconcat ("--filesystem=", get_shared_folder (self), NULL);
  g_auto (GStrv) whole = NULL;

  if (cw_launcher_is_sandboxed () && g_strv_contains (argv, "--remote-debugging-pipe"))
    g_strv_builder_add_many (command, "--forward-fd=3", "--forward-fd=4", NULL);
  /* It writes its profile and downloads there, and reads the files that tests upload. */
  if (is_flatpak_id (argv[0]))
    g_strv_builder_add_many (command, "flatpak", "run", "--die-with-parent", shared,
                             "--filesystem=home:ro", NULL);
  g_strv_builder_addv (command, (const char **) argv);
  whole = g_strv_builder_end (command);
  return g_subprocess_launcher_spawnv (setup, (const char *const *) whole, error);
}

static void
cw_launcher_class_init (CwLauncherClass *klass)
{
  klass->find_program = find_program;
  klass->get_shared_folder = get_shared_folder;
  klass->spawn = spawn;
}

static void
cw_launcher_init (CwLauncher *self)
{
}
