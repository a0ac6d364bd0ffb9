#include "config.h"

#include "cw-cli-commands.h"

#include "cw-cli-paths.h"
#include "model/cw-case-json.h"
#include "model/cw-check.h"
#include "model/cw-file.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CwValue *files;
  guint errors;
  guint warnings;
  gboolean unreadable;
} Tally;

static GPtrArray *
check_file (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (CwCase) test = NULL;
  g_autoptr (CwMap) map = NULL;

  if (cw_name_has_suffix (name, CW_MAP_SUFFIX)) {
    map = cw_map_load (file, cancellable, error);
    return map != NULL ? cw_check_map (map) : NULL;
  }
  test = cw_case_load (file, NULL, cancellable, error);
  return test != NULL ? cw_check_case (test, &(CwCheckContext){ .file = file }, cancellable) : NULL;
}

static void
add_problem (Tally *tally, CwValue *list, const CwProblem *problem)
{
  CwValue *value = cw_value_new_object ();
  gboolean is_error = problem->severity == CW_SEVERITY_ERROR;

  cw_value_set_text (value, "severity", is_error ? "error" : "warning");
  cw_value_set_text (value, "code", problem->code);
  cw_value_set_text (value, "message", problem->message);
  cw_value_set_text (value, "place", problem->place);
  cw_value_set_text (value, "block", problem->block_id);
  cw_value_set_text (value, "field", problem->field);
  cw_value_append (list, value);
  (*(is_error ? &tally->errors : &tally->warnings))++;
}

static void
print_problem (GFile *file, const CwProblem *problem)
{
  g_autofree char *name = cw_file_dup_display_name (file);
  g_autofree char *text = cw_problem_to_text (problem);

  cw_cli_print (CW_STYLE_BOLD, "%s: ", name);
  if (problem->severity == CW_SEVERITY_ERROR)
    cw_cli_print (CW_STYLE_BAD, "%s", _ ("error:"));
  else
    cw_cli_print (CW_STYLE_NOTICE, "%s", _ ("warning:"));
  cw_cli_print (CW_STYLE_PLAIN, " %s", text);
  if (problem->block_id != NULL)
    cw_cli_print (CW_STYLE_DIM, "  [%s]", problem->block_id);
  cw_cli_print (CW_STYLE_PLAIN, "\n");
}

static void
add_file (Tally *tally, GFile *file, gboolean quiet, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = check_file (file, cancellable, &error);
  g_autofree char *name = g_file_get_parse_name (file);
  CwValue *entry = cw_value_new_object ();
  CwValue *list = cw_value_new_list ();

  if (problems == NULL) {
    tally->unreadable = TRUE;
    add_problem (tally, list, &(CwProblem){ CW_SEVERITY_ERROR, "unreadable", error->message });
    cw_cli_fail (error);
  }
  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    add_problem (tally, list, problems->pdata[i]);
    if (!quiet)
      print_problem (file, problems->pdata[i]);
  }
  cw_value_set_text (entry, "file", name);
  cw_value_set (entry, "problems", list);
  cw_value_append (tally->files, entry);
}

static void
print_tally (Tally *tally, gboolean as_json)
{
  g_autoptr (CwValue) json = cw_value_new_object ();
  guint n_files = cw_value_length (tally->files);

  if (as_json) {
    cw_value_set_text (json, "status",
                       tally->unreadable   ? "error"
                       : tally->errors > 0 ? "failed"
                                           : "passed");
    cw_value_set_int (json, "errors", tally->errors);
    cw_value_set_int (json, "warnings", tally->warnings);
    cw_value_set (json, "files", cw_value_ref (tally->files));
    cw_cli_print_json (json);
    return;
  }
  cw_cli_print (CW_STYLE_PLAIN,
                g_dngettext (GETTEXT_PACKAGE, "%u file checked: ", "%u files checked: ", n_files),
                n_files);
  cw_cli_print (tally->errors > 0 ? CW_STYLE_BAD : CW_STYLE_GOOD,
                g_dngettext (GETTEXT_PACKAGE, "%u error", "%u errors", tally->errors),
                tally->errors);
  cw_cli_print (CW_STYLE_PLAIN,
                g_dngettext (GETTEXT_PACKAGE, ", %u warning\n", ", %u warnings\n", tally->warnings),
                tally->warnings);
}

CwExit
cw_cli_check (CwCli *cli)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print the problems as JSON") },
    { NULL },
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) files = NULL;
  g_autoptr (CwValue) checked = cw_value_new_list ();
  Tally tally = { checked };

  if (!cw_cli_parse (cli, _ ("PATH…"), entries))
    return CW_EXIT_USAGE;
  files = cw_cli_list_files (cli, TRUE, &error);
  for (guint i = 0;
       files != NULL && i < files->len && !g_cancellable_is_cancelled (cli->cancellable); i++)
    add_file (&tally, g_array_index (files, CwCliFile, i).file, json, cli->cancellable);
  if (files == NULL || g_cancellable_set_error_if_cancelled (cli->cancellable, &error))
    return cw_cli_fail (error);

  print_tally (&tally, json);
  return tally.unreadable ? CW_EXIT_USAGE : tally.errors > 0 ? CW_EXIT_FAILED : CW_EXIT_OK;
}
