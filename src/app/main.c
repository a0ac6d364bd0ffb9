#include "config.h"

#include "cw-application.h"

#include <glib/gi18n.h>
#include <locale.h>

int
main (int argc, char **argv)
{
  g_autoptr (CwApplication) application = NULL;
  /* As gettext's own tools do, so that a translation can be tried before it is installed. */
  const char *translations = g_getenv ("TEXTDOMAINDIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations != NULL ? translations : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  application = cw_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
