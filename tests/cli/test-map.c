#include "cw-test-cli.h"
#include "cw-test-site.h"

#include <signal.h>

static CwTestSite *
start_site (void)
{
  CwTestSite *site = cw_test_site_new ();

  cw_test_site_add_page (site, "/",
                         "<h1>Start</h1><a href=/prices>Prices</a> <a href=/team>Team</a>");
  cw_test_site_add_page (site, "/prices", "<h1>What it costs</h1><a href=/terms>Terms</a>");
  cw_test_site_add_page (site, "/team", "<h1>Team</h1>");
  return site;
}

static CwTestCli *
start_map (const char *url, const char *options)
{
  g_autofree char *line = g_strdup_printf ("map %s -o site.interface.json %s", url, options);

  return cw_test_cli_start (line);
}

static void
test_generate_plans_from_it (void)
{
  g_autoptr (CwTestSite) site = start_site ();
  g_autoptr (CwTestCli) map = start_map (cw_test_site_get_url (site), "--json --max-pages 2");
  g_autoptr (CwTestCli) again = NULL;

  cw_test_cli_wait (map, 0);
  cw_assert_at (
      map, "skipped",
      "[{'address': '/team', 'reason': 'max-pages'}, {'address': '/terms', 'reason': 'max-pages'}]");
  cw_test_cli_free (cw_test_cli_run (
      "generate 'Go to prices and check that the page shows \"costs\"' --interface site -o a.case.json --run",
      0));

  again = start_map (cw_test_site_get_url (site), "");
  cw_test_cli_wait (again, 2);
  cw_assert_contains (again->err, "--force");
  cw_test_cli_free (again);
  again = start_map (cw_test_site_get_url (site), "--force --max-depth 0");
  cw_test_cli_wait (again, 0);
  cw_assert_contains (again->out, "limit on depth: 2");
}

static void
interrupt (SoupServerMessage *message, gpointer cli)
{
  g_subprocess_send_signal (((CwTestCli *) cli)->process, SIGINT);
  soup_server_message_set_status (message, SOUP_STATUS_NOT_FOUND, NULL);
}

static void
test_interrupt_keeps_what_was_found (void)
{
  g_autoptr (CwTestSite) site = start_site ();
  g_autoptr (CwTestCli) map = start_map (cw_test_site_get_url (site), "--json");

  cw_test_site_add_func (site, "/team", interrupt, map);
  cw_test_cli_wait (map, 130);
  cw_assert_at (map, "map.nodes.1.url", "'/prices'");
  cw_test_cli_free (cw_test_cli_run ("check site.interface.json", 0));
}

static void
test_failures (void)
{
  g_autoptr (CwTestSite) site = start_site ();
  g_autofree char *missing = cw_test_site_dup_url (site, "/missing");
  g_autofree char *url = g_strdup (cw_test_site_get_url (site));
  const struct {
    const char *url, *options;
    int code;
    const char *message;
  } cases[] = {
    { "shop", "", 2, "not the address of a site" },
    { "http://me:hunter2@127.0.0.1/", "", 2, "password" },
    { url, "--max-pages 0", 2, "--max-pages" },
    { url, "-o nowhere/a.interface.json", 2, "does not exist" },
    { missing, "", 1, "HTTP 404" },
    { url, "", 1, "refused" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (CwTestCli) cli = NULL;

    /* For the last, the site is down. */
    if (i + 1 == G_N_ELEMENTS (cases))
      g_clear_pointer (&site, cw_test_site_free);
    cli = start_map (cases[i].url, cases[i].options);
    cw_test_cli_wait (cli, cases[i].code);
    cw_assert_contains (cli->err, cases[i].message);
    g_assert_null (strstr (cli->err, "hunter2"));
  }
  cw_test_cli_free (cw_test_cli_run ("check site.interface.json", 2));
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/map/generate-plans-from-it", test_generate_plans_from_it);
  g_test_add_func ("/map/interrupt-keeps-what-was-found", test_interrupt_keeps_what_was_found);
  g_test_add_func ("/map/failures", test_failures);
  return g_test_run ();
}
