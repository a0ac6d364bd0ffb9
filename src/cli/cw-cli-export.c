#include "config.h"

#include "cw-cli-commands.h"

#include "convert/cw-export.h"
#include "model/cw-case-json.h"
#include "model/cw-file.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

CwExit
cw_cli_export (CwCli *cli)
{
  g_autofree char *format = NULL;
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "to", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("What to make of it"), "playwright|svg|dot" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("Write it here, instead of printing it"),
      N_ ("FILE") },
    { NULL },
  };
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (GFile) output = NULL;
  g_autoptr (CwCase) test = NULL;
  g_autofree char *text = NULL;

  if (!cw_cli_parse (cli, _ ("FILE --to FORMAT"), entries))
    return CW_EXIT_USAGE;
  if (g_strv_length (cli->arguments) != 1 || format == NULL)
    return cw_cli_refuse (_ ("Name one test, and a format: --to playwright, svg or dot"));
  if (path != NULL && cw_name_has_suffix (path, CW_CASE_SUFFIX))
    return cw_cli_refuse (_ ("%s is the name of a test, and is not written over"), path);
  file = g_file_new_for_path (cli->arguments[0]);
  output = g_file_new_for_path (path != NULL ? path : "stdout");
  test = cw_case_load (file, NULL, cli->cancellable, &error);
  text = test != NULL ? cw_export (test, format, file, output, losses, &error) : NULL;
  if (text == NULL || (path != NULL && !cw_file_export (output, text, -1, &error)))
    return cw_cli_fail (error);

  if (path == NULL && isatty (STDOUT_FILENO))
    cw_cli_print (CW_STYLE_PLAIN, "%s", text);
  else if (path == NULL)
    fputs (text, stdout);
  for (guint i = 0; i < losses->len; i++)
    cw_cli_warn (_ ("Not exported: %s"), (char *) losses->pdata[i]);
  return losses->len > 0 ? CW_EXIT_FAILED : CW_EXIT_OK;
}
