#include "config.h"

#include "cw-cli-commands.h"

#include "cw-cli-paths.h"
#include "cw-cli-results.h"
#include "cw-cli-run-options.h"
#include "model/cw-case-json.h"
#include "model/cw-check.h"
#include "model/cw-error.h"
#include "model/cw-file.h"
#include "model/cw-spelling.h"
#include "report/cw-report-json.h"
#include "run/cw-suite.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const CwCliFile *place;
  CwCase *test; /* NULL if it cannot be read */
  GError *error;
} Entry;

static void
entry_clear (gpointer data)
{
  g_clear_pointer (&((Entry *) data)->test, cw_case_unref);
  g_clear_error (&((Entry *) data)->error);
}

/* A file that cannot be read is always selected, since nothing shows that it was not meant. */
static GArray *
select_tests (CwCli *cli, CwCliRunOptions *options, GArray *files)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, entry_clear);
  for (guint i = 0; i < files->len; i++) {
    Entry entry = { &g_array_index (files, CwCliFile, i) };

    entry.test = cw_case_load (entry.place->file, NULL, cli->cancellable, &entry.error);
    if (entry.test == NULL || cw_cli_run_options_select (options, entry.test, entry.place->file))
      g_array_append_val (entries, entry);
    else
      entry_clear (&entry);
  }
  return entries;
}

/* Adds the inputs that --input can reach: the test's own, and the secrets of those it calls. */
static void
list_inputs (CwCase *test, GFile *file, gboolean is_callee, GHashTable *seen, GPtrArray *names)
{
  for (guint i = 0; i < test->slots[CW_SECTION_INPUTS]->len; i++) {
    CwSlot *input = test->slots[CW_SECTION_INPUTS]->pdata[i];

    if (!is_callee || input->type == CW_DATA_SECRET)
      g_ptr_array_add (names, g_strdup (input->name));
  }
  for (guint i = 0; i < test->blocks->len; i++) {
    CwBlock *block = test->blocks->pdata[i];
    const char *path =
        block->type == CW_NODE_RUN_TEST ? cw_value_text (cw_block_get_value (block, "file")) : NULL;
    g_autoptr (GFile) other = path != NULL ? cw_resolve_callee (file, path) : NULL;
    g_autoptr (CwCase) callee = NULL;

    if (other != NULL && g_hash_table_add (seen, g_file_get_uri (other)))
      callee = cw_case_load (other, NULL, NULL, NULL);
    if (callee != NULL)
      list_inputs (callee, other, TRUE, seen, names);
  }
}

/* A slip in a name would run the test with its default, and pass for the wrong reason. */
static gboolean
check_input_names (GArray *entries, CwValue *inputs, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; cw_value_length (inputs) > 0 && i < entries->len; i++) {
    Entry *entry = &g_array_index (entries, Entry, i);

    /* It might have any input, and its own error says more. */
    if (entry->test == NULL)
      return TRUE;
    list_inputs (entry->test, entry->place->file, FALSE, seen, names);
  }
  for (guint i = 0; i < cw_value_length (inputs); i++) {
    const char *name = cw_value_key_at (inputs, i);
    const char *meant;

    if (g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
      continue;
    meant = cw_spelling_suggest (name, names);
    if (meant != NULL)
      return cw_refuse (error, _ ("No test has an input “%s”. Did you mean “%s”?"), name, meant);
    return cw_refuse (error, _ ("No test has an input “%s”"), name);
  }
  return TRUE;
}

typedef struct {
  gboolean verbose;
  gboolean live; /* one test runs at a time, so its steps can be shown as they end */
} Progress;

static void
on_step (guint index, CwStepResult *step, gpointer unused)
{
  cw_cli_print_step (step, NULL);
}

static void
on_finished (guint index, CwRunResult *run, gpointer data)
{
  Progress *progress = data;

  for (guint i = 0; progress->verbose && !progress->live && i < run->steps->len; i++)
    cw_cli_print_step (run->steps->pdata[i], NULL);
  cw_cli_print_verdict (run);
  if (progress->verbose)
    cw_cli_print_values (run, CW_SECTION_OUTPUTS);
}

static GPtrArray *
run_entries (CwCli *cli, CwCliRunOptions *given, GArray *entries)
{
  g_autofree CwSuiteEntry *suite = g_new0 (CwSuiteEntry, entries->len);
  g_autoptr (CwStore) store = cw_store_new (NULL);
  Progress progress = { given->verbose };
  CwSuiteOptions options = { given->jobs, given->retries, store, .user_data = &progress };
  GPtrArray *runs;

  for (guint i = 0; i < entries->len; i++) {
    Entry *entry = &g_array_index (entries, Entry, i);

    suite[i].test = entry->test;
    suite[i].error = entry->error;
    suite[i].options = (CwRunOptions){
      .file = entry->place->file,
      .project = entry->place->project,
      .inputs = given->inputs,
      .base_url = given->base_url,
      .timeout_ms = given->timeout_ms,
      .reuse = given->reuse,
      .headed = given->headed,
      .trust = given->trust,
    };
  }
  progress.live = cw_suite_count_jobs (suite, entries->len, given->jobs) == 1;
  if (!given->json) {
    options.step = progress.verbose && progress.live ? on_step : NULL;
    options.finished = on_finished;
  }
  runs = cw_suite_run (suite, entries->len, &options, cli->cancellable);
  cw_store_close (store);
  return runs;
}

static void
print_failures (GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    CwRunResult *run = runs->pdata[i];
    g_autofree char *file = cw_cli_dup_run_file (run);

    if (run->status != CW_RUN_FAILED && run->status != CW_RUN_ERROR && run->status != CW_RUN_FLAKY)
      continue;
    cw_cli_print (CW_STYLE_PLAIN, "\n");
    cw_cli_print (CW_STYLE_BOLD, "%s", file);
    cw_cli_print (CW_STYLE_DIM, "%s", run->status == CW_RUN_FLAKY ? _ (", on the first try") : "");
    cw_cli_print (CW_STYLE_PLAIN, "\n");
    cw_cli_print_failure (run->status == CW_RUN_FLAKY ? run->attempts->pdata[0] : run);
  }
}

static void
print_summary (GPtrArray *runs, double duration_ms)
{
  static const char *const formats[] = {
    [CW_RUN_PASSED] = N_ ("%u passed"),       [CW_RUN_FAILED] = N_ ("%u failed"),
    [CW_RUN_FLAKY] = N_ ("%u flaky"),         [CW_RUN_SKIPPED] = N_ ("%u skipped"),
    [CW_RUN_ERROR] = N_ ("%u could not run"), [CW_RUN_CANCELLED] = N_ ("%u cancelled"),
  };
  g_autoptr (GString) counts = g_string_new (NULL);
  g_autofree char *duration = cw_format_duration (duration_ms);
  CwRunStatus verdict = cw_report_sum_up (runs);

  for (CwRunStatus status = 0; status < G_N_ELEMENTS (formats); status++) {
    guint count = 0;

    for (guint i = 0; i < runs->len; i++)
      count += ((CwRunResult *) runs->pdata[i])->status == status;
    if (count > 0) {
      g_string_append (counts, counts->len > 0 ? ", " : "");
      g_string_append_printf (counts, _ (formats[status]), count);
    }
  }
  cw_cli_print (CW_STYLE_PLAIN, "\n");
  cw_cli_print (verdict == CW_RUN_PASSED    ? CW_STYLE_GOOD
                : verdict == CW_RUN_SKIPPED ? CW_STYLE_NOTICE
                                            : CW_STYLE_BAD,
                "%s", counts->str);
  cw_cli_print (CW_STYLE_DIM, "  %s", duration);
  cw_cli_print (CW_STYLE_PLAIN, "\n");
}

static CwExit
report (CwCliRunOptions *options, GPtrArray *runs, double duration_ms)
{
  g_autoptr (CwValue) json = options->json ? cw_report_runs_to_value (runs) : NULL;
  CwExit code = CW_EXIT_OK;

  if (json != NULL) {
    cw_cli_print_json (json);
  } else {
    print_failures (runs);
    print_summary (runs, duration_ms);
  }
  for (guint i = 0; i < runs->len; i++) {
    CwRunResult *run = runs->pdata[i];

    code = MAX (code, cw_cli_exit_for_run (run));
    /* For the log of a CI job that sends the JSON to a file. */
    if (json != NULL && run->error != NULL)
      cw_cli_fail (run->error);
  }
  return code;
}

static CwExit
refuse_run (CwCliRunOptions *options, const GError *error)
{
  g_autoptr (CwValue) json = cw_value_new_object ();

  cw_value_set_text (json, "status", cw_run_status_to_name (CW_RUN_ERROR));
  cw_value_set_text (json, "message", error->message);
  cw_value_set (json, "tests", cw_value_new_list ());
  if (options->json)
    cw_cli_print_json (json);
  return cw_cli_fail (error);
}

CwExit
cw_cli_run (CwCli *cli)
{
  gint64 since = g_get_monotonic_time ();
  g_auto (CwCliRunOptions) options = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) files = NULL;
  g_autoptr (GArray) entries = NULL;
  g_autoptr (GPtrArray) runs = NULL;

  if (!cw_cli_run_options_parse (&options, cli))
    return CW_EXIT_USAGE;
  files = cw_cli_list_files (cli, FALSE, &error);
  if (files == NULL)
    return refuse_run (&options, error);
  entries = select_tests (cli, &options, files);
  if (entries->len == 0)
    cw_refuse (&error, _ ("No test matches --tag, --exclude-tag and --grep"));
  if (error != NULL || !check_input_names (entries, options.inputs, &error))
    return refuse_run (&options, error);

  options.verbose |= entries->len == 1;
  runs = run_entries (cli, &options, entries);
  return report (&options, runs, (g_get_monotonic_time () - since) / 1000.0);
}
