#include "device/cw-launcher.h"

G_DEFINE_TYPE (CwLauncher, cw_launcher, G_TYPE_OBJECT)

static char *
find_program (CwLauncher *self, const char *name)
{
  return g_find_program_in_path (name);
}

static const char *
get_shared_folder (CwLauncher *self)
{
  return g_get_tmp_dir ();
}

static GSubprocess *
spawn (CwLauncher *self, GSubprocessLauncher *setup, const char *const *argv, GError **error)
{
  return g_subprocess_launcher_spawnv (setup, argv, error);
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
