#include "config.h"

#include "store/cw-trends.h"

#include "store/cw-sql.h"

#include <glib/gi18n-lib.h>

static double
measure_rate (GArray *points, guint last)
{
  guint first = points->len - MIN (points->len, last);
  guint passed = 0;

  for (guint i = first; i < points->len; i++)
    passed += g_array_index (points, CwTrendPoint, i).run->status != CW_RUN_FAILED;
  return (double) passed / (points->len - first);
}

static int
compare_durations (gconstpointer a, gconstpointer b)
{
  double difference =
      ((const CwTrendPoint *) a)->run->duration_ms - ((const CwTrendPoint *) b)->run->duration_ms;

  return (difference > 0) - (difference < 0);
}

CwTrend
cw_trend_measure (GPtrArray *runs)
{
  CwTrend self = { g_array_new (FALSE, FALSE, sizeof (CwTrendPoint)) };
  g_autoptr (GArray) sorted = NULL;

  for (guint i = runs->len; i-- > 0;) {
    CwTrendPoint point = { runs->pdata[i] };

    if (point.run->status != CW_RUN_PASSED && point.run->status != CW_RUN_FLAKY &&
        point.run->status != CW_RUN_FAILED)
      continue;
    g_array_append_val (self.points, point);
    g_array_index (self.points, CwTrendPoint, self.points->len - 1).pass_rate =
        measure_rate (self.points, CW_TREND_WINDOW);
  }
  if (self.points->len == 0)
    return self;
  sorted = g_array_copy (self.points);
  g_array_sort (sorted, compare_durations);
  self.pass_rate = measure_rate (self.points, G_MAXUINT);
  self.median_ms = g_array_index (sorted, CwTrendPoint, sorted->len / 2).run->duration_ms;
  self.longest_ms = g_array_index (sorted, CwTrendPoint, sorted->len - 1).run->duration_ms;
  return self;
}

void
cw_trend_clear (CwTrend *self)
{
  g_clear_pointer (&self->points, g_array_unref);
}

CwValue *
cw_history_list_flakiest (CwStore *store, GFile *place, guint limit, GError **error)
{
  g_autoptr (CwValue) parameters = cw_value_new_object ();
  g_autofree char *path = place != NULL ? g_file_get_parse_name (place) : NULL;
  g_autofree char *prefix = path != NULL ? g_build_path ("/", path, "/", NULL) : NULL;

  cw_value_set_text (parameters, "path", path);
  cw_value_set_text (parameters, "prefix", prefix);
  cw_value_set_int (parameters, "runs", CW_FLAKINESS_WINDOW);
  cw_value_set_int (parameters, "limit", limit);
  return cw_store_query (store, "run-flakiest", parameters, error);
}

char *
cw_flakiness_describe (CwValue *test)
{
  return g_strdup_printf (_ ("%.0f passed on a retry and %.0f failed between passes, of %.0f runs"),
                          cw_value_get_number (test, "flaky"),
                          cw_value_get_number (test, "lone_failures"),
                          cw_value_get_number (test, "runs"));
}
