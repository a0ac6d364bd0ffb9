/* casewright-cli run, on a real browser. */

#include "cw-test-cli.h"
#include "cw-test-site.h"
#include "cw-test-sketch.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

static void
write_for_site (const char *name, CwTestSite *site, const char *members)
{
  g_autofree char *sketch =
      g_strdup_printf ("{'base_url': '%s', %s}", cw_test_site_get_url (site), members);

  g_object_unref (cw_test_write_sketch (name, sketch));
}

static void
test_zapping (void)
{
  g_autoptr (GFile) file = cw_test_write_sketch (
      "zap.case.json",
      "{'map': 'demo-tv', 'steps': [{'id': 'n', 'do': 'go live_tv'}, {'id': 'l', 'do': 'loop', 'iterations': '${zaps}', 'body': 'z', 'then': 'success'},"
      " {'id': 'z', 'do': 'zap'}, {'id': 'a', 'do': 'check_audio'}, {'id': 'v', 'do': 'check_video', 'then': 'l'}],"
      " 'inputs': [{'name': 'zaps', 'type': 'number', 'default': 2}], 'metadata': [{'name': 'rounds', 'value': '${zaps}'}]}");
  g_autoptr (CwTestCli) healthy = cw_test_cli_run ("run zap.case.json --json", 0);
  g_autoptr (CwTestCli) silent = cw_test_cli_run ("run zap.case.json --input zaps=5", 1);
  g_autoptr (CwTestCli) history = cw_test_cli_run ("history zap.case.json --json", 0);

  cw_assert_at (healthy, "status", "'passed'");
  cw_assert_at (healthy, "tests.0.steps.0.label", "'navigation_1:live_tv'");
  cw_assert_at (healthy, "tests.0.steps.6.round", "2");
  g_assert_cmpuint (cw_value_length (cw_value_lookup (healthy->json, "tests.0.steps")), ==, 8);
  cw_assert_contains (silent->out, "verification_1:check_audio, in round 5 of 5");
  cw_assert_contains (strstr (silent->out, "in round 5 of 5"), "silent");
  cw_assert_at (history, "runs.0.status", "'failed'");
  cw_assert_at (history, "runs.0.metadata", "{'rounds': 5}");
  cw_assert_at (history, "runs.1.status", "'passed'");
}

static void
test_examples (void)
{
  g_autoptr (CwTestCli) written = cw_test_cli_run ("demo --examples examples", 0);
  g_autoptr (CwTestCli) checked = cw_test_cli_run ("check examples", 0);
  g_autoptr (CwTestCli) run = cw_test_cli_run ("run examples --grep shop", 0);

  cw_assert_contains (written->out, "examples/shop-search.case.json");
  cw_assert_contains (checked->out, "0 errors");
  cw_assert_contains (run->out, "\n3 passed ");
}

static void
test_secret (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *database =
      g_build_filename (g_get_user_data_dir (), "casewright", "casewright.db", NULL);
  g_autofree char *stored = NULL;
  g_autofree char *log = NULL;
  g_autoptr (CwTestCli) cli = NULL;
  gsize size;

  cw_test_site_add_page (site, "/",
                         "<script>document.write(location.search, '\\x1b[2J\\x9b1m')</script>");
  write_for_site (
      "a.case.json", site,
      "'steps': [{'id': 'o', 'do': 'open_url', 'url': '/?key=${api_key}'}, {'id': 'r', 'do': 'read_text', 'target': 'css=body'},"
      " {'id': 'v', 'do': 'check_text', 'expected': 'Welcome', 'timeout': 50}],"
      " 'inputs': [{'name': 'api_key', 'type': 'secret', 'required': true}], 'outputs': [{'name': 'page', 'value': '${r.result}'}]");
  cli = cw_test_cli_run ("CASEWRIGHT_INPUT_API_KEY=qzx/wv run a.case.json", 1);
  log = cw_test_site_take_log (site);
  cw_assert_contains (log, "key=qzx");
  cw_assert_contains (cli->out, "?key=" CW_SECRET_MASK "\\u001b[2J\\u009b");
  g_assert_null (strstr (cli->out, "qzx"));
  g_assert_null (strchr (cli->out, '\033'));
  g_assert_true (g_file_get_contents (database, &stored, &size, NULL));
  g_assert_null (memmem (stored, size, "qzx", 3));
}

static void
answer_second_time (SoupServerMessage *message, gpointer count)
{
  const char *text = (*(int *) count)++ == 0 ? "Busy" : "Ready";

  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_server_message_set_response (message, "text/plain", SOUP_MEMORY_STATIC, text, strlen (text));
}

static void
test_retries (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *line = g_strdup_printf (
      "run a.case.json --json --retries 3 --timeout 1000 --device chromium-mobile --base-url %s",
      cw_test_site_get_url (site));
  g_autoptr (CwTestCli) cli = NULL;
  int count = 0;

  cw_test_site_add_func (site, "/", answer_second_time, &count);
  g_object_unref (cw_test_write_sketch (
      "a.case.json",
      "{'base_url': 'file:///overridden/', 'steps': [{'id': 'v', 'do': 'check_text', 'expected': 'Ready'},"
      " {'id': 's', 'do': 'run_script', 'code': 'return screen.width < 600'}]}"));
  cli = cw_test_cli_run (line, 0);
  cw_assert_at (cli, "status", "'passed'");
  cw_assert_at (cli, "tests.0.status", "'flaky'");
  cw_assert_at (cli, "tests.0.steps.1.outputs.result", "true");
  cw_assert_at (cli, "tests.0.attempts.0.steps.0.found", "'Busy'");
  g_assert_null (cw_value_lookup (cli->json, "tests.0.attempts.1"));
}

static void
test_site_down (void)
{
  CwTestSite *site = cw_test_site_new ();
  g_autoptr (CwTestCli) cli = NULL;

  write_for_site ("a.case.json", site, "'steps': [{'id': 'o', 'do': 'open_url', 'url': '/'}]");
  cw_test_site_free (site);
  cli = cw_test_cli_run ("run a.case.json --json", 1);
  cw_assert_at (cli, "tests.0.steps.0.status", "'failed'");
  g_assert_nonnull (
      strcasestr (cw_value_text (cw_value_lookup (cli->json, "tests.0.message")), "refused"));
}

static void
test_missing_browser (void)
{
  g_autoptr (GFile) file = cw_test_write_sketch (
      "a.case.json",
      "{'map': 'demo-shop', 'steps': [{'id': 'n', 'do': 'go cart', 'else': 'success'}]}");
  g_autoptr (CwTestCli) cli =
      cw_test_cli_run ("CASEWRIGHT_BROWSER=./no-browser run a.case.json --json", 3);

  cw_assert_at (cli, "status", "'error'");
  cw_assert_contains (cli->err, "no-browser");
}

static void
tell_ready (SoupServerMessage *message, gpointer queue)
{
  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  g_async_queue_push (queue, queue);
}

/* Returns once the first of two tests is past its first step, and will not end by itself. */
static CwTestCli *
start_stuck (CwTestSite *site, const char *line)
{
  g_autoptr (GAsyncQueue) ready = g_async_queue_new ();
  CwTestCli *cli;

  cw_test_site_add_page (site, "/", "Here");
  cw_test_site_add_func (site, "/ready", tell_ready, ready);
  write_for_site (
      "suite/a.case.json", site,
      "'steps': [{'id': 'o', 'do': 'open_url', 'url': '/'}, {'id': 'h', 'do': 'run_script', 'code': 'fetch(`/ready`)'},"
      " {'id': 'v', 'do': 'check_visible', 'target': 'Never', 'timeout': 3600000, 'else': 'success'}]");
  write_for_site ("suite/b.case.json", site,
                  "'steps': [{'id': 'v', 'do': 'check_text', 'expected': 'Here'}]");
  cli = cw_test_cli_start (line);
  g_assert_nonnull (g_async_queue_timeout_pop (ready, 120 * G_TIME_SPAN_SECOND));
  return cli;
}

static void
test_interrupt (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autoptr (CwTestCli) cli = start_stuck (site, "run suite --json --jobs 1");

  g_subprocess_send_signal (cli->process, SIGINT);
  cw_test_cli_wait (cli, 130);
  cw_assert_at (cli, "status", "'cancelled'");
  cw_assert_at (cli, "tests.0.steps.0.status", "'passed'");
  cw_assert_at (cli, "tests.1.status", "'cancelled'");
}

/* Starts the real browser through a script that notes its process id. */
static void
write_browser_script (void)
{
  g_autofree char *found = g_find_program_in_path ("chromium-headless-shell");
  const char *browser = g_getenv ("CASEWRIGHT_BROWSER") != NULL ? g_getenv ("CASEWRIGHT_BROWSER")
                        : found != NULL                         ? found
                                                                : "chromium";
  g_autofree char *script =
      g_strdup_printf ("#!/bin/sh\necho $$ >\"$0.pid\"\nexec '%s' \"$@\"\n", browser);
  g_autoptr (GFile) file = cw_test_write_file ("browser", script, -1);

  g_assert_no_errno (g_chmod (g_file_peek_path (file), 0700));
}

static void
test_browser_dies (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *line =
      g_strdup_printf ("CASEWRIGHT_BROWSER='%s/browser' run suite --json -j 1", g_get_home_dir ());
  g_autofree char *pid_file = g_build_filename (g_get_home_dir (), "browser.pid", NULL);
  g_autofree char *pid = NULL;
  g_autoptr (CwTestCli) cli = NULL;
  guint64 number;

  write_browser_script ();
  cli = start_stuck (site, line);
  g_assert_true (g_file_get_contents (pid_file, &pid, NULL, NULL));
  g_assert_true (g_ascii_string_to_unsigned (g_strchomp (pid), 10, 2, G_MAXINT, &number, NULL));
  /* The browser may be a child of its own start script, in the group that the script leads. */
  g_assert_cmpint (getpgid (number), ==, number);
  g_assert_no_errno (kill (-(pid_t) number, SIGKILL));
  cw_test_cli_wait (cli, 3);
  cw_assert_at (cli, "tests.0.status", "'error'");
  cw_assert_contains (cli->err, "browser");
  cw_assert_at (cli, "tests.1.status", "'passed'");
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/run/zapping", test_zapping);
  g_test_add_func ("/run/examples", test_examples);
  g_test_add_func ("/run/secret", test_secret);
  g_test_add_func ("/run/retries", test_retries);
  g_test_add_func ("/run/site-down", test_site_down);
  g_test_add_func ("/run/missing-browser", test_missing_browser);
  g_test_add_func ("/run/interrupt", test_interrupt);
  g_test_add_func ("/run/browser-dies", test_browser_dies);
  return g_test_run ();
}
