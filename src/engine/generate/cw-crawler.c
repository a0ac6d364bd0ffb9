#include "config.h"

#include "generate/cw-crawler.h"

#include "generate/cw-crawl-map.h"
#include "generate/cw-grammar.h"
#include "model/cw-error.h"
#include "run/cw-session.h"

#include <glib/gi18n-lib.h>

#define PAGE_TIMEOUT_MS 15000

typedef struct {
  char *path;
  guint depth;
} Visit;

typedef struct {
  const CwCrawlOptions *options;
  GCancellable *cancellable;
  CwSession *session;
  CwCrawlMap *map;
  const char *code;
  const char *origin;
  GArray *queue; /* Visit; borrows its paths from the set */
  GHashTable *seen;
} Crawl;

static CwValue *
survey (Crawl *crawl, const char *url, GError **error)
{
  CwPage *page =
      cw_session_ensure_page (crawl->session, &(CwDeviceOptions){ 0 }, crawl->cancellable, error);
  g_auto (CwPageStep) step = { .timeout_ms = PAGE_TIMEOUT_MS, .cancellable = crawl->cancellable };
  g_autoptr (CwValue) result = page != NULL && cw_page_open (page, &step, url, error)
                                   ? cw_page_run_script (page, &step, crawl->code, NULL, error)
                                   : NULL;
  const char *origin = cw_value_get_text (result, "origin");

  if (result == NULL) {
    /* It may have a dialog open. */
    cw_session_drop_page (crawl->session);
  } else if (cw_value_get_number (result, "status") >= 400) {
    g_set_error (error, CW_STEP_ERROR, CW_STEP_ERROR_FAILED, _ ("The page has the status %.0f"),
                 cw_value_get_number (result, "status"));
  } else if (origin == NULL || cw_value_get_text (result, "path") == NULL ||
             (crawl->origin != NULL && !g_str_equal (origin, crawl->origin))) {
    g_set_error (error, CW_STEP_ERROR, CW_STEP_ERROR_FAILED, _ ("It leads to another site"));
  } else {
    return g_steal_pointer (&result);
  }
  return NULL;
}

static void
take_in (Crawl *crawl, const char *path, guint depth, CwValue *page)
{
  CwValue *links = cw_crawl_map_add (crawl->map, path, page) ? cw_value_get (page, "links") : NULL;

  for (guint i = 0; i < cw_value_length (links); i++) {
    const char *next = cw_value_get_text (cw_value_at (links, i), "path");

    if (next == NULL || *next != '/' || g_hash_table_contains (crawl->seen, next))
      continue;
    g_array_append_vals (crawl->queue, &(Visit){ g_strdup (next), depth + 1 }, 1);
    g_hash_table_add (crawl->seen, g_array_index (crawl->queue, Visit, crawl->queue->len - 1).path);
  }
}

static void
report (Crawl *crawl, const char *path, const GError *problem)
{
  if (crawl->options->func != NULL)
    crawl->options->func (path, problem != NULL ? problem->message : NULL, crawl->options->data);
}

static gboolean
follow_links (Crawl *crawl, guint *n_left, GError **error)
{
  guint max_pages =
      crawl->options->max_pages > 0 ? crawl->options->max_pages : CW_CRAWL_DEFAULT_PAGES;
  guint max_depth =
      crawl->options->max_depth > 0 ? crawl->options->max_depth : CW_CRAWL_DEFAULT_DEPTH;

  for (guint i = 0, n_opened = 1; i < crawl->queue->len; i++) {
    Visit visit = g_array_index (crawl->queue, Visit, i);
    g_autofree char *url = g_strconcat (crawl->origin, visit.path, NULL);
    g_autoptr (GError) problem = NULL;
    g_autoptr (CwValue) page = NULL;

    if (cw_crawl_map_predicts (crawl->map, visit.path))
      continue;
    if (visit.depth > max_depth || n_opened == max_pages) {
      ++*n_left;
      continue;
    }
    n_opened++;
    if ((page = survey (crawl, url, &problem)) != NULL) {
      take_in (crawl, visit.path, visit.depth, page);
    } else if (problem->domain != CW_STEP_ERROR) {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }
    report (crawl, visit.path, problem);
  }
  return TRUE;
}

CwMap *
cw_crawl (const CwCrawlOptions *options, guint *n_left, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) script = g_resources_lookup_data (CW_GENERATE_RESOURCES "survey.js", 0, NULL);
  g_autofree char *code = g_strconcat (g_bytes_get_data (script, NULL), "return survey();", NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (CwSession) session = cw_session_new ();
  g_autoptr (CwCrawlMap) map = cw_crawl_map_new ();
  Crawl crawl = { options, cancellable, session, map, code, NULL, queue, seen };
  g_autoptr (CwValue) first = NULL;
  g_autoptr (CwValue) json = NULL;
  const char *path;

  *n_left = 0;
  if (!g_regex_match_simple ("^https?://[^\\s/?#@]+([/?#]|$)", options->url, G_REGEX_CASELESS, 0)) {
    cw_refuse (
        error,
        _ ("The page’s address must begin with http:// or https://, and hold no user or password"));
    return NULL;
  }
  if ((first = survey (&crawl, options->url, error)) == NULL)
    return NULL;

  crawl.origin = cw_value_get_text (first, "origin");
  path = cw_value_get_text (first, "path");
  g_hash_table_add (seen, g_strdup (path));
  take_in (&crawl, path, 0, first);
  report (&crawl, path, NULL);
  if (!follow_links (&crawl, n_left, error))
    return NULL;
  json = cw_crawl_map_to_value (map, options->name);
  return cw_map_from_value (json, error);
}
