#include "config.h"

#include "device/cw-page-markup.h"

#include "device/cw-page-private.h"

#include <glib/gi18n-lib.h>

static void
send_mouse_event (CwPageCall *call, const char *event)
{
  CwPage *page = call->page;
  CwValue *point = cw_value_get (call->verdict, "point");
  CwLimit limit = cw_page_call_get_limit (call);
  gboolean presses = g_str_equal (event, "down");
  gboolean changes_button = presses || g_str_equal (event, "up");
  double x = cw_value_get_number (point, "x");
  double y = cw_value_get_number (point, "y");
  const CwInput inputs[] = {
    { CW_INPUT_MOVE, x, y, .button = page->is_button_down ? "left" : NULL },
    { presses ? CW_INPUT_PRESS : CW_INPUT_RELEASE, x, y, .button = "left", .clicks = 1,
      .needs_mouse = TRUE },
  };

  if (changes_button)
    page->is_button_down = presses;
  /* Input that opens a dialog, or ends its page, is never acknowledged. */
  if (page->driver->send_input (page->context, inputs, 1 + changes_button, &limit, &call->error) ||
      cw_page_call_forgive (call, CW_CONTEXT_ERROR_DIALOG) ||
      cw_page_call_forgive (call, CW_CONTEXT_ERROR_GONE))
    cw_page_call_finish_input (call);
}

gboolean
cw_page_use_mouse (CwPage *self, CwPageStep *step, const char *event, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  cw_page_call_set_goal (&call, "mouse");
  if (cw_page_call_reach (&call))
    send_mouse_event (&call, event);
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_scroll_to (CwPage *self, CwPageStep *step, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  cw_page_call_set_goal (&call, step->target != NULL ? "scrollElement" : "scrollPage");
  cw_page_call_reach (&call);
  return cw_page_call_end (&call, error);
}

CwValue *
cw_page_count_present (CwPage *self, CwPageStep *step, const char *expected, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  CwValue *count = NULL;

  cw_value_set_text (call.request, "expected", expected);
  cw_page_call_set_goal (&call, "present");
  if (cw_page_call_reach (&call))
    count = cw_value_ref (cw_value_get (call.verdict, "value"));
  return cw_page_call_end_with (&call, count, error);
}

CwValue *
cw_page_read_tab (CwPage *self, CwPageStep *step, const char *other_than, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  CwValue *id = NULL;

  while (id == NULL && call.error == NULL) {
    g_autoptr (CwValue) state = cw_page_call_dup_state (&call);

    if (cw_text_at (state, "tab") != NULL && !cw_text_is (state, "tab", other_than))
      id = cw_value_ref (cw_value_get (state, "tab"));
    else if (cw_page_call_is_late (&call))
      cw_page_call_fail (&call, CW_STEP_ERROR_FAILED, _ ("No new tab opened"));
    else
      cw_page_call_wait (&call, state);
  }
  return cw_page_call_end_with (&call, id, error);
}

static gboolean
is_true (CwValue *value)
{
  return cw_value_kind (value) >= CW_VALUE_LIST || cw_value_boolean (value) ||
         cw_value_number (value) != 0 ||
         (cw_value_text (value) != NULL && *cw_value_text (value) != '\0');
}

/* A script may throw, or lose its page, only because what it waits for has not come yet. */
static gboolean
try_script (CwPageCall *call, const char *code, CwValue *args)
{
  CwLimit limit = cw_page_call_get_limit (call);
  gboolean is_last = cw_page_call_is_late (call);
  g_autoptr (CwValue) result =
      call->page->driver->run_script (call->page->context, code, args, &limit, &call->error);
  g_autofree char *shown = NULL;

  if (is_true (result))
    return TRUE;
  if (is_last && result != NULL) {
    shown = cw_value_to_display (result);
    cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The script still gave “%s” after %u ms"),
                       shown, call->step->timeout_ms);
  } else if (!is_last && !cw_page_call_forgive (call, CW_CONTEXT_ERROR_GONE) &&
             g_error_matches (call->error, CW_STEP_ERROR, CW_STEP_ERROR_FAILED)) {
    g_clear_error (&call->error);
  }
  return FALSE;
}

gboolean
cw_page_check_script (CwPage *self, CwPageStep *step, const char *code, CwValue *args,
                      GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  g_autoptr (CwValue) no_args = cw_value_new_object ();

  while (call.error == NULL && cw_page_call_await_page (&call) &&
         !try_script (&call, code, args != NULL ? args : no_args))
    if (call.error == NULL)
      cw_page_call_wait (&call, NULL);
  return cw_page_call_end (&call, error);
}
