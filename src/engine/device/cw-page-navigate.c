/* Loading, history, tabs and dialogs. */

#include "config.h"

#include "device/cw-page-private.h"

#include <glib/gi18n-lib.h>

#define MAX_VIEWPORT 10000

/* Gives the state once nothing is loading, a dialog opens or time is up. */
static CwValue *
settle (CwPageCall *call)
{
  while (!g_cancellable_set_error_if_cancelled (call->step->cancellable, &call->error)) {
    g_autoptr (CwValue) state = cw_page_call_dup_state (call);

    if (cw_value_get (state, "dialog") != NULL)
      return g_steal_pointer (&state);
    if (cw_text_at (state, "load_error") != NULL && !cw_text_is (state, "loading", "request")) {
      cw_page_call_fail_to_load (call, cw_text_at (state, "url"), cw_text_at (state, "load_error"));
      break;
    }
    if (cw_text_at (state, "loading") == NULL || cw_page_call_is_late (call))
      return g_steal_pointer (&state);
    if (!cw_page_call_wait (call, state))
      break;
  }
  return NULL;
}

static gboolean
require_no_dialog (CwPageCall *call, CwValue *state)
{
  if (cw_value_get (state, "dialog") != NULL)
    g_set_error_literal (&call->error, CW_CONTEXT_ERROR, CW_CONTEXT_ERROR_DIALOG,
                         _ ("A dialog is open"));
  return call->error == NULL;
}

static gboolean
require_loaded (CwPageCall *call, CwValue *state)
{
  if (!cw_text_is (state, "loading", "request") && !cw_text_is (state, "loading", "document"))
    return TRUE;
  return cw_page_call_fail (call, CW_STEP_ERROR_FAILED,
                            _ ("The page was still loading after %u ms"), call->step->timeout_ms);
}

gboolean
cw_page_call_await_page (CwPageCall *call)
{
  g_autoptr (CwValue) state = settle (call);

  return state != NULL && require_no_dialog (call, state) && require_loaded (call, state);
}

gboolean
cw_page_call_await_effects (CwPageCall *call)
{
  g_autoptr (CwValue) state = settle (call);

  return state != NULL;
}

static void
await_arrival (CwPageCall *call)
{
  g_autoptr (CwValue) state = NULL;

  if (call->error != NULL && !cw_page_call_forgive (call, CW_CONTEXT_ERROR_DIALOG) &&
      !cw_page_call_forgive (call, CW_CONTEXT_ERROR_GONE))
    return;
  state = settle (call);
  if (state != NULL && cw_value_get (state, "dialog") == NULL)
    require_loaded (call, state);
}

static gboolean
check_no_dialog (CwPageCall *call)
{
  g_autoptr (CwValue) state = cw_page_call_dup_state (call);

  return require_no_dialog (call, state);
}

gboolean
cw_page_check_no_dialog (CwPage *self, CwPageStep *step, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  check_no_dialog (&call);
  return cw_page_call_end (&call, error);
}

static void
open_url (CwPageCall *call, const char *url)
{
  static const char *const schemes[] = { "http", "https", "file", "data", "about", NULL };
  CwLimit limit = { MAX (call->deadline, call->start + G_TIME_SPAN_SECOND),
                    call->step->cancellable };
  const char *scheme = g_uri_peek_scheme (url);

  if (scheme != NULL && g_strv_contains (schemes, scheme))
    call->page->driver->navigate (call->page->context, url, &limit, &call->error);
  else
    cw_page_call_fail (call, CW_STEP_ERROR_INVALID, _ ("“%s” is not the address of a web page"),
                       url);

  if (g_error_matches (call->error, CW_DEVICE_ERROR, CW_DEVICE_ERROR_PROTOCOL))
    cw_page_call_fail (call, CW_STEP_ERROR_INVALID, _ ("“%s” is not the address of a web page"),
                       url);
  else if (g_error_matches (call->error, CW_STEP_ERROR, CW_STEP_ERROR_FAILED))
    cw_page_call_fail_to_load (call, url, call->error->message);
  else if (cw_page_call_forgive (call, CW_CONTEXT_ERROR_TIMEOUT))
    cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("%s did not answer within %u ms"), url,
                       call->step->timeout_ms);
  else
    await_arrival (call);
}

gboolean
cw_page_open (CwPage *self, CwPageStep *step, const char *url, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  if (check_no_dialog (&call))
    open_url (&call, url);
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_go (CwPage *self, CwPageStep *step, CwHistoryMove move, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  CwLimit limit = cw_page_call_get_limit (&call);

  if (check_no_dialog (&call)) {
    self->driver->go (self->context, move, &limit, &call.error);
    await_arrival (&call);
  }
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_set_viewport (CwPage *self, CwPageStep *step, int width, int height, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  CwLimit limit = cw_page_call_get_limit (&call);

  call.target = NULL;
  cw_page_call_set_goal (&call, "rest");
  if (MIN (width, height) < 1 || MAX (width, height) > MAX_VIEWPORT)
    cw_page_call_fail (&call, CW_STEP_ERROR_INVALID, _ ("Width and height must be from 1 to %d"),
                       MAX_VIEWPORT);
  else if (self->driver->set_viewport (self->context, width, height, &limit, &call.error))
    cw_page_call_reach (&call);
  return cw_page_call_end (&call, error);
}

static gboolean
contains_words (const char *text, const char *part)
{
  g_autofree char *folded_text = g_utf8_casefold (text != NULL ? text : "", -1);
  g_autofree char *folded_part = g_utf8_casefold (part, -1);

  return strstr (folded_text, folded_part) != NULL;
}

/* Gives how many tabs fit, and the last of them. */
static guint
find_tabs (CwValue *state, CwValue *which, const char **id)
{
  CwValue *tabs = cw_value_get (state, "tabs");
  g_autofree char *words = cw_value_to_text (which);
  guint n_tabs = cw_value_length (tabs);
  guint n_found = 0;
  double number;
  gboolean by_number = cw_value_to_number (which, &number);

  for (guint i = 0; i < n_tabs; i++) {
    CwValue *tab = cw_value_at (tabs, i);
    CwValue *before = cw_value_at (tabs, (i + n_tabs - 1) % n_tabs);
    gboolean fits;

    if (by_number)
      fits = number == i || number + n_tabs == i;
    else if (*words == '\0')
      fits = before != tab && cw_text_is (before, "id", cw_text_at (state, "tab"));
    else
      fits = cw_text_is (tab, "id", words) || contains_words (cw_text_at (tab, "title"), words) ||
             contains_words (cw_text_at (tab, "url"), words);
    if (fits) {
      *id = cw_text_at (tab, "id");
      n_found++;
    }
  }
  return n_found;
}

static gboolean
switch_tab (CwPageCall *call, CwValue *which)
{
  g_autofree char *words = cw_value_to_display (which);

  for (;;) {
    g_autoptr (CwValue) state = cw_page_call_dup_state (call);
    CwLimit limit = cw_page_call_get_limit (call);
    const char *id = NULL;
    guint n_found = find_tabs (state, which, &id);

    if (!require_no_dialog (call, state))
      return FALSE;
    if (n_found == 1)
      return call->page->driver->select_tab (call->page->context, id, &limit, &call->error);
    if (cw_page_call_is_late (call) && n_found > 1)
      return cw_page_call_fail (call, CW_STEP_ERROR_INVALID, _ ("Several tabs match “%s”"), words);
    if (cw_page_call_is_late (call) && *words == '\0')
      return cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("There is no other tab"));
    if (cw_page_call_is_late (call))
      return cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("No tab matches “%s”"), words);
    if (!cw_page_call_wait (call, state))
      return FALSE;
  }
}

gboolean
cw_page_switch_tab (CwPage *self, CwPageStep *step, CwValue *which, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  switch_tab (&call, which);
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_close_tab (CwPage *self, CwPageStep *step, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  CwLimit limit = cw_page_call_get_limit (&call);
  g_autoptr (CwValue) state = cw_page_call_dup_state (&call);

  if (cw_value_length (cw_value_get (state, "tabs")) == 1)
    cw_page_call_fail (&call, CW_STEP_ERROR_FAILED, _ ("The only tab cannot be closed"));
  else
    self->driver->close_tab (self->context, &limit, &call.error);
  return cw_page_call_end (&call, error);
}

static CwValue *
await_dialog (CwPageCall *call)
{
  for (;;) {
    g_autoptr (CwValue) state = cw_page_call_dup_state (call);

    if (cw_value_get (state, "dialog") != NULL)
      return cw_value_ref (cw_value_lookup (state, "dialog.message"));
    if (cw_page_call_is_late (call))
      cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("No dialog opened"));
    if (call->error != NULL || !cw_page_call_wait (call, state))
      return NULL;
  }
}

static char *
normalise_spaces (const char *text)
{
  g_autoptr (GRegex) spaces = g_regex_new ("[\\s\\x{a0}]+", 0, 0, NULL);

  return g_strstrip (
      g_regex_replace_literal (spaces, text != NULL ? text : "", -1, 0, " ", 0, NULL));
}

static gboolean
says (const char *found, const char *wanted, CwValue *fields)
{
  if (cw_text_is (fields, "match", "regex"))
    return g_regex_match_simple (wanted, found, 0, 0);
  return cw_text_is (fields, "match", "equals") ? g_str_equal (found, wanted)
                                                : strstr (found, wanted) != NULL;
}

CwValue *
cw_page_answer_dialog (CwPage *self, CwPageStep *step, gboolean accept, const char *text,
                       const char *expected, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  CwValue *message = await_dialog (&call);
  CwLimit limit = cw_page_call_get_limit (&call);
  g_autofree char *found = normalise_spaces (cw_value_text (message));
  g_autofree char *wanted = normalise_spaces (expected);

  if (message != NULL && !says (found, wanted, step->fields)) {
    cw_value_set_text (call.request, "expected", expected);
    call.verdict = cw_record ("s:problem", "other-dialog", "s:found", found, NULL);
    cw_page_call_fail_by_verdict (&call);
  } else if (message != NULL &&
             self->driver->answer_dialog (self->context, accept, text, &limit, &call.error)) {
    cw_page_call_finish_input (&call);
  }
  return cw_page_call_end_with (&call, message, error);
}
