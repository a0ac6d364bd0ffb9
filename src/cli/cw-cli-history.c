#include "config.h"

#include "cw-cli-commands.h"

#include "cw-cli-results.h"
#include "report/cw-report-json.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_LIMIT 20

static void
print_row (CwRunResult *run)
{
  g_autoptr (GDateTime) started = g_date_time_new_from_unix_local (run->started / G_USEC_PER_SEC);
  g_autofree char *time = started != NULL ? g_date_time_format (started, "%F %T") : g_strdup ("");
  g_autofree char *duration = cw_format_duration (run->duration_ms);
  g_autofree char *file = cw_cli_dup_run_file (run);

  cw_cli_print (CW_STYLE_DIM, "%s  %s  ", run->id, time);
  cw_cli_print_status (run->status);
  cw_cli_print (CW_STYLE_PLAIN, "%7s  %s", duration, run->name);
  cw_cli_print (CW_STYLE_DIM, "  %s", file != NULL ? file : "");
  cw_cli_print (CW_STYLE_PLAIN, "\n");
}

static gboolean
list_runs (CwStore *store, const char *path, guint limit, gboolean as_json, GError **error)
{
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (GPtrArray) runs = cw_history_list (store, file, limit, error);
  g_autoptr (CwValue) json = cw_value_new_object ();

  if (runs == NULL)
    return FALSE;
  cw_value_set (json, "runs", cw_value_new_list ());
  for (guint i = 0; i < runs->len; i++) {
    static const char *const unread[] = { "steps", "inputs", "outputs", "variables", "warnings" };
    CwValue *entry = cw_report_run_to_value (runs->pdata[i]);

    for (guint j = 0; j < G_N_ELEMENTS (unread); j++)
      cw_value_set (entry, unread[j], NULL);
    cw_value_append (cw_value_get (json, "runs"), entry);
    if (!as_json)
      print_row (runs->pdata[i]);
  }
  if (as_json)
    cw_cli_print_json (json);
  else if (runs->len == 0)
    cw_cli_print (CW_STYLE_PLAIN, "%s\n",
                  path != NULL ? _ ("The history has no runs of that file.")
                               : _ ("The history has no runs."));
  return TRUE;
}

static gboolean
show_run (CwStore *store, const char *id, gboolean as_json, GError **error)
{
  g_autoptr (CwRunResult) run = cw_history_read (store, id, error);
  g_autoptr (CwValue) json = run != NULL && as_json ? cw_report_run_to_value (run) : NULL;

  if (json != NULL)
    cw_cli_print_json (json);
  if (run == NULL || as_json)
    return run != NULL;

  print_row (run);
  g_ptr_array_foreach (run->steps, (GFunc) cw_cli_print_step, NULL);
  cw_cli_print_values (run, CW_SECTION_OUTPUTS);
  cw_cli_print_values (run, CW_SECTION_METADATA);
  if (run->message != NULL) {
    cw_cli_print (CW_STYLE_PLAIN, "\n");
    cw_cli_print_failure (run);
  }
  return TRUE;
}

CwExit
cw_cli_history (CwCli *cli)
{
  g_autofree char *id = NULL;
  gboolean json = FALSE;
  int limit = DEFAULT_LIMIT;
  const GOptionEntry entries[] = {
    { "run", 0, 0, G_OPTION_ARG_STRING, &id, N_ ("Show one run, with its steps"), N_ ("ID") },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &limit, N_ ("List at most this many runs, instead of 20"),
      N_ ("N") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON") },
    { NULL },
  };
  g_autoptr (CwStore) store = NULL;
  g_autoptr (GError) error = NULL;
  gboolean ok;

  if (!cw_cli_parse (cli, _ ("[FILE]"), entries))
    return CW_EXIT_USAGE;
  if (g_strv_length (cli->arguments) > (id != NULL ? 0 : 1))
    return cw_cli_refuse (_ ("Name one test file, or one run with --run"));
  if (limit < 1)
    return cw_cli_refuse (_ ("--limit takes a number from 1 up"));

  store = cw_store_new (NULL);
  ok = id != NULL ? show_run (store, id, json, &error)
                  : list_runs (store, cli->arguments[0], limit, json, &error);
  cw_store_close (store);
  return ok ? CW_EXIT_OK : cw_cli_fail (error);
}
