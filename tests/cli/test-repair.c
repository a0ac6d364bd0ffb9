/* casewright-cli check --live, and --fix. */

#include "cw-test-cli.h"
#include "cw-test-site.h"
#include "cw-test-sketch.h"

#define SAVES " onclick=\"document.body.append('Kept')\""
/* For a step whose element is known not to come. */
#define BRIEF "'timeout': 300"

static char *
read_file (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* Writes a test of these steps, and gives the command that checks it on @html. */
static char *
prepare (CwTestSite *site, const char *html, const char *steps, const char *options)
{
  g_autofree char *sketch = g_strdup_printf ("{'steps': [%s]}", steps);
  g_autoptr (GFile) file = cw_test_write_sketch ("a.case.json", sketch);

  cw_test_site_add_page (site, "/", html);
  return g_strdup_printf ("check --live a.case.json --base-url %s %s", cw_test_site_get_url (site),
                          options);
}

static void
test_proposes_and_fixes (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *line = prepare (
      site,
      "<label>Name <input id=full-name></label><button class=submit-button" SAVES ">Send</button>",
      "{'id': 'a', 'do': 'input_text', 'target': 'css=#name', 'value': 'Ada', 'timeout': 2000},"
      "{'id': 'b', 'do': 'click_element', 'target': 'css=.submit', 'timeout': 2000},"
      "{'id': 'c', 'do': 'check_text', 'expected': 'Kept'}",
      "");
  g_autofree char *as_json = g_strconcat (line, "--json", NULL);
  g_autofree char *fixing = g_strconcat (line, "--fix", NULL);
  g_autofree char *before = read_file ("a.case.json");
  g_autoptr (CwTestCli) looked = cw_test_cli_run (as_json, 1);
  g_autofree char *after = read_file ("a.case.json");
  g_autoptr (CwTestCli) fixed = cw_test_cli_run (fixing, 0);
  g_autoptr (CwTestCli) again = cw_test_cli_run (as_json, 0);

  cw_assert_at (looked, "files.0.problems.0.code", "'lost-target'");
  cw_assert_at (looked, "files.0.problems.0.block", "'a'");
  cw_assert_at (looked, "files.0.problems.0.candidates.0.unambiguous", "true");
  g_assert_cmpuint (cw_value_length (cw_value_lookup (looked->json, "files.0.not_reached")), ==, 2);
  g_assert_cmpstr (before, ==, after);
  cw_assert_contains (fixed->out, "  - css=#name\n  + role=textbox[name=\"Name\"]\n");
  cw_assert_contains (fixed->out, "  - css=.submit\n  + role=button[name=\"Send\"]\n");
  cw_assert_contains (fixed->out, "2 fixes");
  cw_assert_at (again, "files.0.problems", "[]");
}

/* Each is a soft step, so that one run meets them all. */
static void
test_never_guesses (void)
{
  static const char *const steps[] = {
    "'click_element', 'target': 'Save'",                   /* a similar neighbour */
    "'click_element', 'target': 'Delete item'",            /* its plural */
    "'click_element', 'target': 'Pay $10'",                /* another price */
    "'click_element', 'target': 'css=#edit'",              /* two of that name */
    "'click_element', 'target': 'css=button.help'",        /* only a link is left */
    "'check_visible', 'target': 'css=.done'",              /* the target is what is expected */
    "'check_visible', 'target': 'All done'",               /* the same, in words */
    "'check_text', 'target': 'css=#sum', 'expected': '4'", /* another element has the value */
    "'check_text', 'target': 'css=#total', 'expected': '42'",
    "'check_text', 'target': 'testid=total', 'expected': '9', 'match': 'not_contains'",
    "'click_element', 'target': 'Edit'", /* two equal matches, which end a run */
  };
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (CwTestCli) cli = NULL;
  g_autofree char *line = NULL, *before = NULL, *after = NULL, *log = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    g_string_append_printf (sketch,
                            "%s{'id': 's%u', 'do': %s, 'on_failure': 'continue', " BRIEF "}",
                            i > 0 ? "," : "", i, steps[i]);
  line = prepare (site,
                  "<form action=/hit><button>Save draft</button><button>Delete items</button>"
                  "<button>Pay $20</button><button>Edit</button><button>Edit</button></form>"
                  "<a href=/hit>Help</a><p id=done>All done now</p><p id=total>41</p>",
                  sketch->str, "--fix --json");
  before = read_file ("a.case.json");
  cli = cw_test_cli_run (line, 1);
  after = read_file ("a.case.json");
  log = cw_test_site_take_log (site);
  cw_assert_at (cli, "errors", "11");
  cw_assert_at (cli, "fixes", "0");
  cw_assert_at (cli, "files.0.problems.0.candidates.0.element",
                "'button “Save draft” in “Save draft Delete items Pay $20 Edit Edit”'");
  cw_assert_at (cli, "files.0.problems.8.code", "'step-failed'");
  g_assert_cmpstr (before, ==, after);
  g_assert_cmpstr (log, ==, "GET /\n");
}

static void
test_fallbacks (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *line = prepare (
      site, "<button data-testid=keep" SAVES ">Save</button><button id=other>Close</button>",
      "{'id': 'a', 'do': 'click_element', 'target': 'testid=save', 'fallbacks': ['text=Save']},"
      "{'id': 'b', 'do': 'click_element', 'target': 'Close', 'fallbacks': ['testid=keep']},"
      "{'id': 'c', 'do': 'click_element', 'target': 'css=#close', 'else': 'd', " BRIEF "},"
      "{'id': 'd', 'do': 'check_text', 'expected': 'Kept'}",
      "--json");
  g_autofree char *fixing = g_strconcat (line, " --fix", NULL);
  g_autoptr (CwTestCli) looked = cw_test_cli_run (line, 0);
  g_autoptr (CwTestCli) fixed = cw_test_cli_run (fixing, 0);
  g_autofree char *saved = read_file ("a.case.json");

  cw_assert_at (looked, "warnings", "2");
  cw_assert_at (looked, "files.0.problems.0.code", "'fallback-used'");
  cw_assert_at (looked, "files.0.problems.1.code", "'stale-fallback'");
  cw_assert_at (fixed, "fixes", "1");
  cw_assert_at (fixed, "files.0.fixes.0.from", "'testid=save'");
  cw_assert_at (fixed, "files.0.fixes.0.to", "'testid=keep'");
  g_assert_null (strstr (saved, "testid=save"));
  cw_assert_contains (saved, "css=#close");
}

static void
test_fixes_in_a_loop (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *line = prepare (
      site, "<button onclick=\"n.textContent++\">More</button><p id=n>0</p>",
      "{'id': 'l', 'do': 'loop', 'iterations': 3, 'body': 'a', 'then': 'c'},"
      "{'id': 'a', 'do': 'click_element', 'target': 'css=#more', 'then': 'l', 'timeout': 2000},"
      "{'id': 'c', 'do': 'check_text', 'target': 'css=#n', 'expected': '3'}",
      "--fix --json --junit out.xml");
  g_autoptr (CwTestCli) cli = cw_test_cli_run (line, 0);
  g_autofree char *report = read_file ("out.xml");

  cw_assert_at (cli, "fixes", "1");
  cw_assert_contains (report, "tests=\"1\" failures=\"0\"");
}

static void
test_usage (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *unmatched = prepare (site, "", "{'id': 'a', 'do': 'reload'}", "--tag none");
  g_autoptr (CwTestCli) alone = cw_test_cli_run ("check --fix a.case.json", 2);
  g_autoptr (CwTestCli) none = cw_test_cli_run (unmatched, 2);
  g_autofree char *log = cw_test_site_take_log (site);

  cw_assert_contains (alone->err, "--fix needs --live");
  cw_assert_contains (none->err, "No test matches");
  g_assert_cmpstr (log, ==, "");
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/cli/repair/usage", test_usage);
  g_test_add_func ("/cli/repair/proposes-and-fixes", test_proposes_and_fixes);
  g_test_add_func ("/cli/repair/never-guesses", test_never_guesses);
  g_test_add_func ("/cli/repair/fallbacks", test_fallbacks);
  g_test_add_func ("/cli/repair/fixes-in-a-loop", test_fixes_in_a_loop);
  return g_test_run ();
}
