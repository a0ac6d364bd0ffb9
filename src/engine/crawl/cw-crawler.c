#include "config.h"

#include "crawl/cw-crawl.h"

#include <glib/gi18n-lib.h>

struct _CwCrawler {
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE (CwCrawler, cw_crawler, G_TYPE_OBJECT)

static guint progress_signal;

typedef struct {
  CwCrawler *crawler;
  guint pages, screens;
  char *address;
} Progress;

static gboolean
emit_progress (gpointer data)
{
  Progress *progress = data;

  g_signal_emit (progress->crawler, progress_signal, 0, progress->pages, progress->screens,
                 progress->address);
  return G_SOURCE_REMOVE;
}

static void
progress_free (gpointer data)
{
  Progress *progress = data;

  g_object_unref (progress->crawler);
  g_free (progress->address);
  g_free (progress);
}

static void
post_progress (guint pages, guint screens, const char *address, gpointer task)
{
  Progress progress = { g_object_ref (g_task_get_source_object (task)), pages, screens,
                        g_strdup (address) };
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, emit_progress, g_memdup2 (&progress, sizeof progress),
                         progress_free);
  g_source_attach (source, g_task_get_context (task));
}

static void
map_in_thread (GTask *task, gpointer self, gpointer options, GCancellable *cancellable)
{
  GError *error = NULL;
  CwCrawlResult *result = cw_crawl (options, post_progress, task, cancellable, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, (GDestroyNotify) cw_crawl_result_free);
  else
    g_task_return_error (task, error);
}

static void
options_free (gpointer data)
{
  CwCrawlOptions *options = data;

  g_free ((char *) options->url);
  g_free ((char *) options->name);
  g_free (options);
}

void
cw_crawler_map_async (CwCrawler *self, const CwCrawlOptions *options, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, data);
  CwCrawlOptions *copy = g_memdup2 (options, sizeof *options);

  copy->url = g_strstrip (g_strdup (options->url));
  copy->name = g_strdup (options->name);
  g_task_set_source_tag (task, cw_crawler_map_async);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, copy, options_free);
  g_task_run_in_thread (task, map_in_thread);
}

CwCrawlResult *
cw_crawler_map_finish (CwCrawler *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

char *
cw_crawl_result_describe (const CwCrawlResult *self)
{
  static const char *const reasons[][2] = {
    { "destructive", N_ ("Links left alone, since they may change something: %u") },
    { "broken", N_ ("Links that did not lead to a page: %u") },
    { "download", N_ ("Links to files: %u") },
    { "off-site", N_ ("Links to other sites: %u") },
    { "max-pages", N_ ("Links beyond the limit on pages: %u") },
    { "max-depth", N_ ("Links beyond the limit on depth: %u") },
  };
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Screens: %u · Transitions: %u · Pages seen: %u"),
                   self->map->screens->len, self->map->transitions->len, self->n_pages);
  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++) {
    guint count = 0;

    for (guint j = 0; j < cw_value_length (self->skipped); j++)
      count +=
          g_str_equal (cw_value_get_text (cw_value_at (self->skipped, j), "reason"), reasons[i][0]);
    if (count > 0)
      g_string_append_printf (g_string_append_c (text, '\n'), _ (reasons[i][1]), count);
  }
  if (g_error_matches (self->interruption, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_string_append_printf (text, "\n%s",
                            _ ("It was stopped, so the map has only what was found by then."));
  else if (self->interruption != NULL)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("It ended early: %s"),
                            self->interruption->message);
  return g_string_free (text, FALSE);
}

void
cw_crawl_result_free (CwCrawlResult *self)
{
  g_clear_pointer (&self->map, cw_map_unref);
  cw_value_unref (self->skipped);
  g_clear_error (&self->interruption);
  g_free (self);
}

CwCrawler *
cw_crawler_new (void)
{
  return g_object_new (CW_TYPE_CRAWLER, NULL);
}

static void
cw_crawler_class_init (CwCrawlerClass *klass)
{
  progress_signal = g_signal_new ("progress", CW_TYPE_CRAWLER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_STRING);
}

static void
cw_crawler_init (CwCrawler *self)
{
}
