#pragma once

#include "device/cw-page.h"

G_BEGIN_DECLS

/* Calls that go by the markup and by coordinates rather than by what a person sees, as tests from
 * other tools do. They take their options from the step's `fields`. */

/* @event is "move", "down", "up" or "out". */
gboolean cw_page_use_mouse (CwPage *self, CwPageStep *step, const char *event, GError **error);
/* Sets the scroll position of the target, or without one of the page. */
gboolean cw_page_scroll_to (CwPage *self, CwPageStep *step, GError **error);
/* Counts hidden matches too, and compares that with @expected unless it is NULL. */
CwValue *cw_page_count_present (CwPage *self, CwPageStep *step, const char *expected,
                                GError **error);
/* The id of the current tab, once that is not @other_than, which may be NULL. */
CwValue *cw_page_read_tab (CwPage *self, CwPageStep *step, const char *other_than, GError **error);
/* Runs @code as cw_page_run_script() does, until what it returns is true in JavaScript's sense. */
gboolean cw_page_check_script (CwPage *self, CwPageStep *step, const char *code, CwValue *args,
                               GError **error);

G_END_DECLS
