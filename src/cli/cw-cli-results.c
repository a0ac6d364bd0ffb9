#include "config.h"

#include "cw-cli-results.h"

#include "model/cw-file.h"

#include <glib/gi18n-lib.h>

#define LONGEST_LINE 200

typedef struct {
  const char *mark;
  CwStyle style;
  const char *word;
} Look;

static const Look step_looks[] = {
  [CW_STEP_RUNNING] = { " " },
  [CW_STEP_PASSED] = { "✓", CW_STYLE_GOOD },
  [CW_STEP_FAILED] = { "✗", CW_STYLE_BAD },
  [CW_STEP_BRANCHED] = { "↳", CW_STYLE_NOTICE },
  [CW_STEP_REUSED] = { "↺", CW_STYLE_DIM },
};

static const Look run_looks[] = {
  [CW_RUN_PASSED] = { "✓", CW_STYLE_GOOD, N_ ("passed") },
  [CW_RUN_FAILED] = { "✗", CW_STYLE_BAD, N_ ("failed") },
  [CW_RUN_FLAKY] = { "~", CW_STYLE_NOTICE, N_ ("flaky") },
  [CW_RUN_SKIPPED] = { "-", CW_STYLE_DIM, N_ ("skipped") },
  [CW_RUN_ERROR] = { "!", CW_STYLE_BAD, N_ ("error") },
  [CW_RUN_CANCELLED] = { "-", CW_STYLE_NOTICE, N_ ("cancelled") },
  [CW_RUN_PARTIAL] = { "-", CW_STYLE_NOTICE, N_ ("partial") },
};

char *
cw_cli_dup_run_file (CwRunResult *run)
{
  g_autoptr (GFile) file = run->file != NULL ? g_file_parse_name (run->file) : NULL;

  return file != NULL ? cw_file_dup_display_name (file) : NULL;
}

/* Kept to one line, so that a page's text cannot pass for a line of ours, or a CI system's. */
static char *
fit (const char *text)
{
  g_autofree char *line = g_strdelimit (g_utf8_make_valid (text, -1), "\n\t", ' ');

  if (g_utf8_strlen (line, -1) <= LONGEST_LINE)
    return g_steal_pointer (&line);
  *g_utf8_offset_to_pointer (line, LONGEST_LINE) = '\0';
  return g_strconcat (line, "…", NULL);
}

/* Each line of @text, behind a rule for the same reason. */
static void
print_quoted (int indent, CwStyle style, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++) {
    cw_cli_print (CW_STYLE_DIM, "%*s│ ", indent, "");
    cw_cli_print (style, "%s", lines[i]);
    cw_cli_print (CW_STYLE_PLAIN, "\n");
  }
}

void
cw_cli_print_step (CwStepResult *step, gpointer unused)
{
  const Look *look = &step_looks[step->status];
  int indent = 2 + 2 * step->depth + (step->round > 0 ? 2 : 0);
  g_autofree char *sentence = NULL;
  g_autofree char *duration = NULL;

  if (step->status == CW_STEP_RUNNING)
    return;
  sentence = fit (step->sentence);
  duration = cw_format_duration (step->duration_ms);
  cw_cli_print (look->style, "%*s%s ", indent, "", look->mark);
  if (step->round > 0)
    cw_cli_print (CW_STYLE_DIM, "%u/%u ", step->round, step->rounds);
  cw_cli_print (CW_STYLE_PLAIN, "%s", sentence);
  if (step->reused_from != NULL) {
    g_autofree char *source = fit (step->reused_from);

    cw_cli_print (CW_STYLE_DIM, _ ("  reused from “%s”"), source);
  } else {
    cw_cli_print (CW_STYLE_DIM, "  %s", duration);
  }
  cw_cli_print (CW_STYLE_PLAIN, "\n");
  if (step->message != NULL && step->status != CW_STEP_FAILED && !step->passed_on)
    print_quoted (indent + 2, CW_STYLE_DIM, step->message);
}

void
cw_cli_print_status (CwRunStatus status)
{
  cw_cli_print (run_looks[status].style, "%s %-9s ", run_looks[status].mark,
                _ (run_looks[status].word));
}

static void
print_reuse (CwRunResult *run)
{
  double saved_ms;
  guint reused = cw_run_result_count_reused (run, &saved_ms);
  g_autofree char *saved = cw_format_duration (saved_ms);

  if (reused > 0)
    cw_cli_print (CW_STYLE_DIM,
                  g_dngettext (GETTEXT_PACKAGE, ", %u step reused, saving %s",
                               ", %u steps reused, saving %s", reused),
                  reused, saved);
}

void
cw_cli_print_verdict (CwRunResult *run)
{
  g_autofree char *name = fit (run->name);
  g_autofree char *note = run->status == CW_RUN_SKIPPED
                              ? fit (run->message != NULL ? run->message : "")
                              : cw_format_duration (run->duration_ms);

  cw_cli_print_status (run->status);
  cw_cli_print (CW_STYLE_BOLD, "%s", name);
  cw_cli_print (CW_STYLE_DIM, "  %s", note);
  print_reuse (run);
  if (run->attempts->len > 0)
    cw_cli_print (CW_STYLE_NOTICE, _ (", on try %u"), run->attempts->len + 1);
  cw_cli_print (CW_STYLE_PLAIN, "\n");
  for (guint i = 0; i < run->warnings->len; i++) {
    g_autofree char *line = g_strdelimit (g_strdup (run->warnings->pdata[i]), "\n", ' ');

    cw_cli_print (CW_STYLE_NOTICE, "  %s", _ ("warning:"));
    cw_cli_print (CW_STYLE_PLAIN, " %s\n", line);
  }
}

void
cw_cli_print_values (CwRunResult *run, CwSection section)
{
  CwValue *values = run->values[section];

  for (guint i = 0; i < cw_value_length (values); i++) {
    g_autofree char *text = cw_value_to_display (cw_value_at (values, i));
    g_autofree char *line = fit (text);

    cw_cli_print (CW_STYLE_DIM, "  %s = ", cw_value_key_at (values, i));
    cw_cli_print (CW_STYLE_PLAIN, "%s\n", line);
  }
}

static void
print_evidence (CwValue *evidence)
{
  static const char *const keys[][2] = {
    { "expected", N_ ("Expected") },
    { "found", N_ ("Found") },
    { "url", N_ ("Page") },
    { "candidates", N_ ("Nearby") },
    { "failed_requests", N_ ("Request") },
    { "console_errors", N_ ("Console") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    CwValue *value = cw_value_get (evidence, keys[i][0]);
    gboolean is_list = cw_value_kind (value) == CW_VALUE_LIST;

    for (guint j = 0; j < (is_list ? cw_value_length (value) : value != NULL); j++) {
      g_autofree char *text = cw_value_to_display (is_list ? cw_value_at (value, j) : value);
      g_autofree char *line = fit (text);

      cw_cli_print (CW_STYLE_DIM, "    %-9s ", _ (keys[i][1]));
      cw_cli_print (CW_STYLE_PLAIN, "%s\n", line);
    }
  }
}

static void
print_failed_step (CwStepResult *step)
{
  g_autofree char *sentence = fit (step->sentence);
  g_autofree char *label = fit (step->label);

  cw_cli_print (CW_STYLE_BAD, "  ✗ ");
  cw_cli_print (CW_STYLE_PLAIN, "%s", sentence);
  cw_cli_print (CW_STYLE_DIM, "  %s", label);
  if (step->round > 0)
    cw_cli_print (CW_STYLE_DIM, _ (", in round %u of %u"), step->round, step->rounds);
  cw_cli_print (CW_STYLE_PLAIN, "\n");
  print_quoted (4, CW_STYLE_PLAIN, step->message != NULL ? step->message : "");
  print_evidence (step->evidence);
}

void
cw_cli_print_failure (CwRunResult *run)
{
  g_autoptr (GPtrArray) failures = cw_run_result_list_failures (run);

  for (guint i = 0; i < failures->len; i++)
    print_failed_step (failures->pdata[i]);
  if (run->message != NULL && (failures->len == 0 || run->status != CW_RUN_FAILED) &&
      (failures->len == 0 ||
       g_strcmp0 (run->message, ((CwStepResult *) failures->pdata[failures->len - 1])->message) !=
           0))
    print_quoted (2, CW_STYLE_PLAIN, run->message);
}

CwExit
cw_cli_exit_for_run (CwRunResult *run)
{
  if (run->status == CW_RUN_CANCELLED)
    return CW_EXIT_INTERRUPTED;
  if (run->error != NULL)
    return cw_cli_exit_for_error (run->error);
  return run->status == CW_RUN_PASSED || run->status == CW_RUN_FLAKY ||
                 run->status == CW_RUN_SKIPPED
             ? CW_EXIT_OK
             : CW_EXIT_FAILED;
}
