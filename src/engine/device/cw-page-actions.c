/* Actions on elements, with the pointer and the keyboard. */

#include "config.h"

#include "device/cw-keys.h"
#include "device/cw-page-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_CLICKS 3
#define MAX_DOWNLOAD_TEXT (8 << 20)
#define DRAG_STEPS 4
/* Enough for the browser, and for libraries, to tell a drag from a click. */
#define DRAG_START 12

static CwInput
aim (CwPageCall *call, CwInputKind kind, const char *button, guint clicks)
{
  CwValue *point = cw_value_get (call->verdict, "point");

  return (CwInput){ kind, cw_value_get_number (point, "x"), cw_value_get_number (point, "y"),
                    .button = button, .clicks = clicks };
}

/* Input that opens a dialog, or ends its page, is never acknowledged. */
static gboolean
took_effect (CwPageCall *call)
{
  return call->error == NULL || cw_page_call_forgive (call, CW_CONTEXT_ERROR_DIALOG) ||
         cw_page_call_forgive (call, CW_CONTEXT_ERROR_GONE);
}

static gboolean
send (CwPageCall *call, const CwInput *inputs, guint n_inputs)
{
  CwLimit limit = cw_page_call_get_limit (call);

  call->page->driver->send_input (call->page->context, inputs, n_inputs, &limit, &call->error);
  return took_effect (call);
}

static gboolean
is_leaving (CwPageCall *call)
{
  g_autoptr (CwValue) state = cw_page_call_dup_state (call);

  return call->frame == NULL && cw_text_is (state, "loading", "request");
}

/* Asks the element's frame, and those around it, how the input went. */
static gboolean
collect_outcome (CwPageCall *call)
{
  g_autoptr (CwValue) outcome = NULL;

  if (!is_leaving (call))
    outcome = cw_page_call_script (call, call->frame, "finish", NULL);
  for (CwValue *frame = call->frame; frame != NULL && took_effect (call);
       frame = cw_value_get (frame, "parent")) {
    g_autoptr (CwValue) outer =
        cw_page_call_script (call, cw_value_get (frame, "parent"), "finish", NULL);
  }
  if (is_leaving (call))
    cw_page_call_forgive (call, CW_CONTEXT_ERROR_TIMEOUT);
  g_clear_pointer (&call->verdict, cw_value_unref);
  call->verdict = g_steal_pointer (&outcome);
  return took_effect (call);
}

gboolean
cw_page_call_finish_input (CwPageCall *call)
{
  return collect_outcome (call) && cw_page_call_await_effects (call);
}

/* Whether the page began to leave, or opened a dialog, while it was being asked. */
static gboolean
is_overtaken (CwPageCall *call)
{
  g_autoptr (CwValue) state = cw_page_call_dup_state (call);

  return cw_text_is (state, "loading", "request") || cw_value_get (state, "dialog") != NULL;
}

typedef gboolean (*Deed) (CwPageCall *call, gconstpointer data);

/* The page can change between the verdict and the input. The script then holds the input back from
 * whatever it would have hit, so it is safe to try again. */
static gboolean
act (CwPageCall *call, const char *goal, Deed deed, gconstpointer data)
{
  cw_page_call_set_goal (call, goal);
  for (guint late_tries = 0; late_tries < 2; late_tries += cw_page_call_is_late (call)) {
    if (!cw_page_call_reach (call))
      return FALSE;
    if (is_overtaken (call))
      cw_value_set_text (call->verdict, "problem", "astray");
    else if (!deed (call, data))
      return FALSE;
    if (cw_value_get (call->verdict, "problem") == NULL)
      return TRUE;
  }
  return cw_page_call_fail_by_verdict (call);
}

static const CwInput plain_click = { .button = "left", .clicks = 1 };

static gboolean
click (CwPageCall *call, gconstpointer data)
{
  const CwInput *how = data;
  CwInput inputs[1 + 2 * MAX_CLICKS] = { aim (call, CW_INPUT_MOVE, NULL, 0) };

  for (guint i = 1; i <= how->clicks; i++) {
    inputs[2 * i - 1] = aim (call, CW_INPUT_PRESS, how->button, i);
    inputs[2 * i] = aim (call, CW_INPUT_RELEASE, how->button, i);
  }
  return send (call, inputs, 1 + 2 * how->clicks) && cw_page_call_finish_input (call);
}

gboolean
cw_page_click (CwPage *self, CwPageStep *step, const char *button, guint count, GError **error)
{
  static const char *const buttons[] = { "left", "middle", "right", NULL };
  CwPageCall call = cw_page_call_begin (self, step);
  CwInput how = { .button = button != NULL ? button : "left", .clicks = count };

  if (!g_strv_contains (buttons, how.button))
    cw_page_call_fail (&call, CW_STEP_ERROR_INVALID,
                       _ ("The button must be left, middle or right"));
  else if (count < 1 || count > MAX_CLICKS)
    cw_page_call_fail (&call, CW_STEP_ERROR_INVALID,
                       _ ("The number of clicks must be from 1 to %d"), MAX_CLICKS);
  else
    act (&call, "click", click, &how);
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_hover (CwPage *self, CwPageStep *step, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  act (&call, "hover", click, &(CwInput){ .clicks = 0 });
  return cw_page_call_end (&call, error);
}

/* For controls whose pickers the browser draws outside the page, beyond the reach of input. */
static gboolean
set_directly (CwPageCall *call)
{
  g_autoptr (CwValue) reply = cw_page_call_script (call, call->frame, "commit", NULL);

  return took_effect (call) && cw_page_call_finish_input (call);
}

static gboolean
press_keys (CwPageCall *call, gconstpointer data)
{
  const GArray *inputs = data;

  if (cw_value_get_boolean (call->verdict, "direct"))
    return set_directly (call);
  return send (call, (gpointer) inputs->data, inputs->len) && cw_page_call_finish_input (call);
}

gboolean
cw_page_type (CwPage *self, CwPageStep *step, const char *text, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CwInput));
  g_autoptr (GPtrArray) storage = g_ptr_array_new_with_free_func (g_free);

  if (*text == '\0' && !cw_value_get_boolean (step->fields, "append"))
    cw_keys_add_chord (inputs, "Delete", NULL);
  cw_keys_add_text (inputs, text, storage);
  cw_value_set_text (call.request, "text", text);
  cw_value_set_boolean (call.request, "secret",
                        cw_page_holds_secret (self, cw_value_get (call.request, "text")));
  act (&call, "type", press_keys, inputs);
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_press (CwPage *self, CwPageStep *step, const char *key, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CwInput));

  if (cw_keys_add_chord (inputs, key, &call.error))
    act (&call, step->target != NULL ? "press" : "ready", press_keys, inputs);
  return cw_page_call_end (&call, error);
}

/* Acts on @locator in place of the step's own target. */
static gboolean
with_target (CwPageCall *call, CwLocator *locator, gboolean (*func) (CwPageCall *call))
{
  g_autoptr (GPtrArray) target = g_ptr_array_new ();
  gboolean done;

  g_ptr_array_add (target, locator);
  call->target = target;
  done = func (call);
  call->target = call->step->target;
  return done;
}

static gboolean
click_target (CwPageCall *call)
{
  return act (call, "click", click, &plain_click);
}

/* A list that the page draws itself is opened, and its options are clicked. */
static gboolean
choose (CwPageCall *call, gconstpointer data)
{
  CwValue *options = cw_value_get (call->request, "options");

  if (cw_value_get_boolean (call->verdict, "direct"))
    return set_directly (call);
  if (cw_value_get (call->verdict, "point") != NULL && !click (call, &plain_click))
    return FALSE;
  for (guint i = 0; i < cw_value_length (options) && !cw_value_get (call->verdict, "problem");
       i++) {
    g_autoptr (CwValue) pieces = cw_value_new_strv ((const char *const[]){
        "role=option[name=\"", cw_value_text (cw_value_at (options, i)), "\"]", NULL });
    g_autoptr (CwLocator) option = cw_locator_parse_pieces (pieces, &call->error);

    if (option == NULL || !with_target (call, option, click_target))
      return FALSE;
  }
  return TRUE;
}

gboolean
cw_page_select (CwPage *self, CwPageStep *step, CwValue *option, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  gboolean is_list = cw_value_kind (option) == CW_VALUE_LIST;
  CwValue *options = cw_value_new_list ();

  for (guint i = 0; i < (is_list ? cw_value_length (option) : 1); i++) {
    g_autofree char *text = cw_value_to_text (is_list ? cw_value_at (option, i) : option);

    cw_value_append (options, cw_value_new_text (text));
  }
  cw_value_set (call.request, "options", options);
  act (&call, "select", choose, NULL);
  return cw_page_call_end (&call, error);
}

static gboolean
click_if_needed (CwPageCall *call, gconstpointer data)
{
  return cw_value_get (call->verdict, "point") == NULL || click (call, &plain_click);
}

gboolean
cw_page_set_checked (CwPage *self, CwPageStep *step, gboolean checked, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  cw_value_set_text (call.request, "state", checked ? "checked" : "unchecked");
  /* A box may take a while to follow the click, or refuse to. */
  if (act (&call, "toggle", click_if_needed, NULL) &&
      cw_value_get (call.verdict, "checked") != NULL &&
      cw_value_get_boolean (call.verdict, "checked") == !checked) {
    cw_page_call_set_goal (&call, "checkedness");
    cw_page_call_reach (&call);
  }
  return cw_page_call_end (&call, error);
}

static gboolean
await_chooser (CwPageCall *call)
{
  for (;;) {
    g_autoptr (CwValue) state = cw_page_call_dup_state (call);

    if (cw_value_get_boolean (state, "choosing_files"))
      return TRUE;
    if (cw_page_call_is_late (call))
      return cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("“%s” did not open a file chooser"),
                                cw_locator_get_display (call->target->pdata[call->step->fallback]));
    if (!cw_page_call_wait (call, state))
      return FALSE;
  }
}

static gboolean
give_files (CwPageCall *call, gconstpointer paths)
{
  CwLimit limit = cw_page_call_get_limit (call);

  if (cw_value_get_boolean (call->verdict, "direct")) {
    /* No input, but it makes the driver forget a chooser that an earlier click opened. */
    send (call, NULL, 0);
  } else if (click (call, &plain_click) && cw_value_get (call->verdict, "problem") != NULL) {
    return TRUE;
  } else if (call->error == NULL) {
    await_chooser (call);
  }
  if (call->error != NULL)
    return FALSE;
  call->page->driver->set_files (call->page->context, cw_text_at (call->frame, "id"), paths, &limit,
                                 &call->error);
  return (call->error == NULL || cw_page_call_forgive (call, CW_CONTEXT_ERROR_DIALOG)) &&
         cw_page_call_finish_input (call);
}

gboolean
cw_page_upload (CwPage *self, CwPageStep *step, const char *const *paths, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  for (const char *const *path = paths; *path != NULL; path++) {
    if (!g_file_test (*path, G_FILE_TEST_IS_REGULAR) || g_access (*path, R_OK) != 0)
      cw_page_call_fail (&call, CW_STEP_ERROR_INVALID, _ ("The file “%s” cannot be read"), *path);
  }
  cw_value_set_int (call.request, "files", g_strv_length ((char **) paths));
  if (call.error == NULL)
    act (&call, "upload", give_files, paths);
  return cw_page_call_end (&call, error);
}

static CwValue *
take_download (CwValue *download)
{
  const char *path = cw_text_at (download, "path");
  g_autofree char *contents = NULL;
  GStatBuf info = { 0 };
  gsize size = 0;
  gboolean is_text = g_stat (path, &info) == 0 && info.st_size <= MAX_DOWNLOAD_TEXT &&
                     g_file_get_contents (path, &contents, &size, NULL) &&
                     g_utf8_validate_len (contents, size, NULL);
  CwValue *result = cw_record ("s:name", cw_text_at (download, "name"), NULL);

  g_unlink (path);
  cw_value_set_int (result, "size", info.st_size);
  cw_value_set (result, "text", is_text ? cw_value_new_text (contents) : cw_value_new_null ());
  return result;
}

static CwValue *
await_download (CwPageCall *call, const char *earlier)
{
  while (call->error == NULL) {
    g_autoptr (CwValue) state = cw_page_call_dup_state (call);
    CwValue *download =
        cw_text_is (state, "download.id", earlier) ? NULL : cw_value_get (state, "download");

    if (cw_text_is (download, "state", "done"))
      return take_download (download);
    if (cw_text_is (download, "state", "failed") ||
        (download != NULL && cw_page_call_is_late (call)))
      cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The download of “%s” did not complete"),
                         cw_text_at (download, "name"));
    else if (cw_page_call_is_late (call))
      cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("No download started"));
    else
      cw_page_call_wait (call, state);
  }
  return NULL;
}

CwValue *
cw_page_download (CwPage *self, CwPageStep *step, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  g_autoptr (CwValue) before = cw_page_call_dup_state (&call);

  click_target (&call);
  return cw_page_call_end_with (&call, await_download (&call, cw_text_at (before, "download.id")),
                                error);
}

static gboolean
pick_up (CwPageCall *call, gconstpointer data)
{
  CwInput *pointer = (CwInput *) data;
  CwInput press[] = { aim (call, CW_INPUT_MOVE, NULL, 0), aim (call, CW_INPUT_PRESS, "left", 1) };

  press[1].needs_mouse = cw_value_get_boolean (call->verdict, "needsMouse");
  *pointer = aim (call, CW_INPUT_RELEASE, "left", 1);
  if (!send (call, press, G_N_ELEMENTS (press)) || !collect_outcome (call))
    return FALSE;
  return cw_value_get (call->verdict, "problem") == NULL || send (call, pointer, 1);
}

static gboolean
glide (CwPageCall *call, CwInput from, CwInput to, guint n_steps)
{
  for (guint i = 1; i <= n_steps; i++) {
    CwInput move = { CW_INPUT_MOVE, from.x + (to.x - from.x) * i / n_steps,
                     from.y + (to.y - from.y) * i / n_steps, .button = "left" };

    if (!send (call, &move, 1))
      return FALSE;
  }
  return TRUE;
}

static gboolean
find_drop (CwPageCall *call)
{
  cw_page_call_set_goal (call, "drop");
  return cw_page_call_reach (call);
}

/* A place may appear only once the drag has begun. If it is free already, then what covers it later
 * belongs to the drag. */
static gboolean
preview_drop (CwPageCall *call)
{
  gint64 deadline = call->deadline;

  call->deadline = 0;
  cw_value_set_boolean (call->request, "wasFree", find_drop (call));
  call->deadline = deadline;
  if (call->error != NULL && call->error->domain == CW_STEP_ERROR)
    g_clear_error (&call->error);
  return call->error == NULL;
}

static void
drag (CwPageCall *call, CwLocator *to)
{
  CwInput start = { 0 };
  CwInput lifted;
  CwInput end;

  if (!with_target (call, to, preview_drop) || !act (call, "grab", pick_up, &start))
    return;
  lifted =
      (CwInput){ .x = start.x + (start.x > DRAG_START ? -DRAG_START : DRAG_START), .y = start.y };
  if (glide (call, start, lifted, 2) && with_target (call, to, find_drop)) {
    end = aim (call, CW_INPUT_RELEASE, "left", 1);
    /* The second move at the end is for pages that act on the move after the one that enters. */
    if (glide (call, lifted, end, DRAG_STEPS) && glide (call, end, end, 1) && send (call, &end, 1))
      cw_page_call_finish_input (call);
  } else {
    CwLimit limit = { g_get_monotonic_time () + 100 * G_TIME_SPAN_MILLISECOND };

    call->page->driver->send_input (call->page->context, &start, 1, &limit, NULL);
  }
}

gboolean
cw_page_drag (CwPage *self, CwPageStep *step, CwLocator *to, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);

  drag (&call, to);
  return cw_page_call_end (&call, error);
}

gboolean
cw_page_scroll (CwPage *self, CwPageStep *step, double x, double y, GError **error)
{
  CwPageCall call = cw_page_call_begin (self, step);
  gboolean has_distance = x != 0 || y != 0;
  CwInput inputs[2];

  cw_page_call_set_goal (&call, step->target == NULL ? "rest" : has_distance ? "wheel" : "reveal");
  if (cw_page_call_reach (&call) && (has_distance || step->target == NULL)) {
    inputs[0] = aim (&call, CW_INPUT_MOVE, NULL, 0);
    inputs[1] = aim (&call, CW_INPUT_WHEEL, NULL, 0);
    inputs[1].wheel_x = x;
    inputs[1].wheel_y = has_distance ? y : 2 * inputs[1].y;
    call.target = NULL;
    cw_page_call_set_goal (&call, "rest");
    if (send (&call, inputs, G_N_ELEMENTS (inputs)))
      cw_page_call_reach (&call);
  }
  return cw_page_call_end (&call, error);
}
