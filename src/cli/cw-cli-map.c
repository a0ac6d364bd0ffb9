#include "config.h"

#include "cw-cli-commands.h"

#include "generate/cw-crawler.h"
#include "model/cw-error.h"
#include "model/cw-file.h"
#include "model/cw-json.h"

#include <glib/gi18n-lib.h>

static void
print_page (const char *path, const char *problem, gpointer unused)
{
  if (problem != NULL)
    cw_cli_warn (_ ("%s is left out: %s"), path, problem);
  else
    cw_cli_print (CW_STYLE_DIM, "%s\n", path);
}

static CwExit
write_map (CwCli *cli, CwCrawlOptions *options, GFile *file)
{
  g_autofree char *name = cw_file_dup_stem (file, CW_MAP_SUFFIX);
  g_autofree char *shown = cw_file_dup_display_name (file);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  g_autoptr (CwMap) map = NULL;
  guint n_left;

  options->name = name;
  if ((map = cw_crawl (options, &n_left, cli->cancellable, &error)) == NULL) {
    CwExit code = cw_cli_fail (error);

    return error->domain == CW_STEP_ERROR ? CW_EXIT_FAILED : code;
  }
  text = cw_json_write (map->source, CW_JSON_PRETTY);
  if (!cw_file_write (file, text, NULL, NULL, cli->cancellable, &error))
    return cw_cli_fail (error);
  if (n_left > 0)
    cw_cli_warn (_ ("Links not opened: %u. Raise --max-pages or --max-depth to go further"),
                 n_left);
  cw_cli_print (CW_STYLE_GOOD, _ ("Saved %s. Screens: %u, transitions: %u\n"), shown,
                map->screens->len, map->transitions->len);
  return CW_EXIT_OK;
}

CwExit
cw_cli_map (CwCli *cli)
{
  int max_pages = CW_CRAWL_DEFAULT_PAGES, max_depth = CW_CRAWL_DEFAULT_DEPTH;
  g_autofree char *output = NULL;
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Where to save the map"), N_ ("FILE") },
    { "max-pages", 0, 0, G_OPTION_ARG_INT, &max_pages,
      N_ ("Open at most this many pages, instead of 50"), N_ ("N") },
    { "max-depth", 0, 0, G_OPTION_ARG_INT, &max_depth,
      N_ ("Go at most this many clicks deep, instead of 5"), N_ ("N") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace the file if it exists") },
    { NULL },
  };
  g_autoptr (GFile) file = NULL;

  if (!cw_cli_parse (cli, _ ("URL"), entries))
    return CW_EXIT_USAGE;
  if (g_strv_length (cli->arguments) != 1 || output == NULL)
    return cw_cli_refuse (_ ("Name one address, and a file with -o NAME%s"), CW_MAP_SUFFIX);
  if (max_pages < 1 || max_depth < 1)
    return cw_cli_refuse (_ ("--max-pages and --max-depth take a number from 1 up"));
  file = g_file_new_for_path (output);
  if (!force && g_file_query_exists (file, NULL))
    return cw_cli_refuse (_ ("“%s” exists, and may hold edits. Add --force to replace it"), output);
  if (!g_str_has_suffix (output, CW_MAP_SUFFIX))
    cw_cli_warn (_ ("Tests find a map only if its file’s name ends in %s"), CW_MAP_SUFFIX);
  return write_map (
      cli, &(CwCrawlOptions){ cli->arguments[0], NULL, max_pages, max_depth, print_page }, file);
}
