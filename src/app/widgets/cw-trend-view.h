#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Plots of the duration and the pass rate of past runs. */
#define CW_TYPE_TREND_VIEW (cw_trend_view_get_type ())
G_DECLARE_FINAL_TYPE (CwTrendView, cw_trend_view, CW, TREND_VIEW, GtkBox)

/* @runs is as cw_history_list() gives them. With fewer than two verdicts, the view hides itself. */
void cw_trend_view_set_runs (CwTrendView *self, GPtrArray *runs);

G_END_DECLS
