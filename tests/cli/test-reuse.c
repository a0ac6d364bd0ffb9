/* --reuse and its settings, and fragments in casewright-cli cache. */

#include "cw-test-cli.h"
#include "cw-test-reuse.h"

static void
test_store (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *keys =
      g_strdup_printf ("'name': 'Air', 'base_url': '%s'", cw_test_site_get_url (site));
  g_autofree char *sketch = cw_test_expand_line ("open /, click Air, see Cool", keys);
  g_autoptr (GFile) file = cw_test_write_sketch ("a.case.json", sketch);
  static const struct {
    const char *line;
    const char *path;
    const char *json;
  } steps[] = {
    { "run a.case.json --reuse stored --no-save-fragments --json", "status", "'passed'" },
    { "run a.case.json --reuse stored --min-fragment 3 --json", "status", "'passed'" },
    { "run a.case.json --reuse stored --json", "tests.0.steps.1.status", "'passed'" },
    { "run a.case.json --reuse stored --json", "tests.0.steps.1.reused_from", "'Air'" },
    { "cache clear --graphs --json", "graphs", "0" },
    { "cache --json", "fragments.0.steps", "['Open /', 'Click Air']" },
    { "cache clear --fragments --json", "fragments", "1" },
    { "cache --json", "fragments", "[]" },
  };

  cw_test_site_add_page (site, "/", "<a href=/air>Air</a>");
  cw_test_site_add_page (site, "/air", "Cool");
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    g_autoptr (CwTestCli) cli = cw_test_cli_run (steps[i].line, 0);

    cw_assert_at (cli, steps[i].path, steps[i].json);
  }
  cw_test_cli_free (cw_test_cli_run ("run a.case.json --min-fragment 0", 2));
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/reuse/store", test_store);
  return g_test_run ();
}
