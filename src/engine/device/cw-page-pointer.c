/* Dragging, scrolling, and single mouse events. */

#include "device/cw-page-private.h"

#define DRAG_STEPS 4
/* Enough for the browser, and for libraries, to tell a drag from a click. */
#define DRAG_START 12

static gboolean
pick_up (CwPageCall *call, gconstpointer data)
{
  CwInput *pointer = (CwInput *) data;
  CwInput press[] = { cw_page_call_aim (call, CW_INPUT_MOVE, NULL, 0),
                      cw_page_call_aim (call, CW_INPUT_PRESS, "left", 1) };

  press[1].needs_mouse = cw_value_get_boolean (call->verdict, "needsMouse");
  *pointer = cw_page_call_aim (call, CW_INPUT_RELEASE, "left", 1);
  if (!cw_page_call_send (call, press, G_N_ELEMENTS (press)) ||
      !cw_page_call_collect_outcome (call))
    return FALSE;
  return cw_value_get (call->verdict, "problem") == NULL || cw_page_call_send (call, pointer, 1);
}

static gboolean
glide (CwPageCall *call, CwInput from, CwInput to, guint n_steps)
{
  for (guint i = 1; i <= n_steps; i++) {
    CwInput move = { CW_INPUT_MOVE, from.x + (to.x - from.x) * i / n_steps,
                     from.y + (to.y - from.y) * i / n_steps, .button = "left" };

    if (!cw_page_call_send (call, &move, 1))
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

  if (!cw_page_call_with_target (call, to, preview_drop) ||
      !cw_page_call_act (call, "grab", pick_up, &start))
    return;
  lifted =
      (CwInput){ .x = start.x + (start.x > DRAG_START ? -DRAG_START : DRAG_START), .y = start.y };
  if (glide (call, start, lifted, 2) && cw_page_call_with_target (call, to, find_drop)) {
    end = cw_page_call_aim (call, CW_INPUT_RELEASE, "left", 1);
    /* The second move at the end is for pages that act on the move after the one that enters. */
    if (glide (call, lifted, end, DRAG_STEPS) && glide (call, end, end, 1) &&
        cw_page_call_send (call, &end, 1))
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
    inputs[0] = cw_page_call_aim (&call, CW_INPUT_MOVE, NULL, 0);
    inputs[1] = cw_page_call_aim (&call, CW_INPUT_WHEEL, NULL, 0);
    inputs[1].wheel_x = x;
    inputs[1].wheel_y = has_distance ? y : 2 * inputs[1].y;
    call.target = NULL;
    cw_page_call_set_goal (&call, "rest");
    if (cw_page_call_send (&call, inputs, G_N_ELEMENTS (inputs)))
      cw_page_call_reach (&call);
  }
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

static void
send_mouse_event (CwPageCall *call, const char *event)
{
  gboolean presses = g_str_equal (event, "down");
  gboolean changes_button = presses || g_str_equal (event, "up");
  CwInput inputs[] = {
    cw_page_call_aim (call, CW_INPUT_MOVE, call->page->is_button_down ? "left" : NULL, 0),
    cw_page_call_aim (call, presses ? CW_INPUT_PRESS : CW_INPUT_RELEASE, "left", 1),
  };

  inputs[1].needs_mouse = TRUE;
  if (changes_button)
    call->page->is_button_down = presses;
  if (cw_page_call_send (call, inputs, 1 + changes_button))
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
