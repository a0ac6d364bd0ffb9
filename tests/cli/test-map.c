/* casewright-cli map, on the real browser. */

#include "cw-demo.h"
#include "cw-test-cli.h"
#include "cw-test-site.h"
#include "model/cw-map.h"

static void
assert_screens (const char *file_name, const char *expected)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_home_dir (), file_name, NULL);
  g_autoptr (CwMap) map = cw_map_load (file, NULL, NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < map->screens->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            ((CwScreen *) map->screens->pdata[i])->name);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_shop (void)
{
  g_autoptr (CwDemo) shop = cw_demo_start ("demo-shop", 0, NULL);
  g_autofree char *line =
      g_strdup_printf ("map %s -o shop.interface.json", cw_demo_get_base_url (shop));
  g_autoptr (CwTestCli) mapped = cw_test_cli_run (line, 0);
  g_autoptr (CwTestCli) again = cw_test_cli_run (line, 2);
  g_autoptr (CwTestCli) checked = cw_test_cli_run ("check shop.interface.json", 0);

  assert_screens (
      "shop.interface.json",
      "home catalogue login cart product kitchen living checkout breakfast coffee lighting sound");
  cw_assert_contains (again->err, "--force");
  cw_assert_contains (checked->out, "0 errors");
  cw_test_cli_free (cw_test_cli_run (
      "generate 'Visit coffee, a product and checkout. I should see \"Place order\"' --interface shop --run",
      0));
}

static void
test_keeps_its_hands_off (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autoptr (CwTestSite) other = cw_test_site_new ();
  g_autofree char *home = g_strdup_printf (
      "<a href=/bye>Log out</a> <a href='/x?do=deleteAll'>Tidy</a> <a href=/y data-method=post>Like</a> <a href=/a.pdf>Terms</a>"
      "<a href=/secret hidden>Hidden</a> <a href=%s/>Elsewhere</a> <a href=#top>Top</a> <form action=/sent><button>Send</button></form>"
      "<a href=/gone>Gone</a> <a href=/old>Old</a> <a href=/u/1>More</a> <a href=/u/2>More</a> <a href=/u/3>More</a> <a href=/u/4>More</a>",
      cw_test_site_get_url (other));
  g_autofree char *line =
      g_strdup_printf ("map %s -o a.interface.json", cw_test_site_get_url (site));
  g_autofree char *bounded_line = g_strconcat (line, " --force --max-pages 1", NULL);
  g_autoptr (CwTestCli) bounded = NULL;
  g_autoptr (CwTestCli) cli = NULL;
  g_autofree char *log = NULL;
  g_autofree char *other_log = NULL;

  cw_test_site_add_page (site, "/", home);
  cw_test_site_add_redirect (site, "/old", "/about-us.html");
  for (const char *const *path = (const char *[]){ "/about-us.html", "/u/1", "/u/2", "/u/3", NULL };
       *path != NULL; path++)
    cw_test_site_add_page (site, *path, "<h1>Costs ${5}</h1><a href=/>Back</a>");
  cli = cw_test_cli_run (line, 0);
  log = cw_test_site_take_log (site);
  other_log = cw_test_site_take_log (other);

  g_assert_cmpstr (
      log, ==, "GET /\nGET /gone\nGET /old\nGET /about-us.html\nGET /u/1\nGET /u/2\nGET /u/3\n");
  g_assert_cmpstr (other_log, ==, "");
  cw_assert_contains (cli->err, "/gone is left out");
  assert_screens ("a.interface.json", "home about_us u");
  cw_test_cli_free (cw_test_cli_run ("generate 'go to u, then about us' --interface a --run", 0));

  bounded = cw_test_cli_run (bounded_line, 0);
  cw_assert_contains (bounded->err, "Links not opened: 6");
  assert_screens ("a.interface.json", "home");
}

static void
test_refusals (void)
{
  g_autoptr (CwTestSite) site = cw_test_site_new ();
  g_autofree char *line =
      g_strdup_printf ("map %s/nothing -o a.interface.json", cw_test_site_get_url (site));

  cw_test_cli_free (cw_test_cli_run ("map", 2));
  cw_test_cli_free (cw_test_cli_run ("map nowhere -o a.interface.json", 2));
  cw_test_cli_free (cw_test_cli_run (line, 1));
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/cli/map/refusals", test_refusals);
  g_test_add_func ("/cli/map/keeps-its-hands-off", test_keeps_its_hands_off);
  g_test_add_func ("/cli/map/shop", test_shop);
  return g_test_run ();
}
