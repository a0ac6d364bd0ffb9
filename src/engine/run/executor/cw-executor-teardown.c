/* Runs a test's teardown, whatever its verdict was. */

#include "config.h"

#include "run/executor/cw-executor-private.h"

#include "model/cw-teardown.h"
#include "run/values/cw-fault.h"

#include <glib/gi18n-lib.h>

/* The teardown should meet a page that it can use, with the test's cookies if they are still there.
 */
static void
clear_the_way (CwExecutor *self)
{
  CwPage *page = cw_session_get_page (self->session);
  g_auto (CwPageStep) step = { .timeout_ms = CW_DEFAULT_TIMEOUT_MS };
  g_autoptr (CwValue) answered = NULL;

  if (self->result->error != NULL && self->result->error->domain == CW_DEVICE_ERROR)
    cw_session_drop_page (self->session);
  else if (page != NULL && !cw_page_check_no_dialog (page, &step, NULL))
    answered = cw_page_answer_dialog (page, &step, FALSE, NULL, NULL, NULL);
}

/* Leaves the outcome in self->result. No step can be cancelled, but each has its timeout. */
static void
run_steps (CwExecutor *self)
{
  CwFrame *frame = self->frame;
  g_autoptr (CwProgram) own = frame->program;
  g_autoptr (CwCase) joined = cw_teardown_join (own->test, NULL);

  frame->program = cw_program_new (joined, own->file, NULL, own->map, NULL, NULL);
  frame->block = joined->blocks->pdata[own->test->blocks->len];
  cw_scope_set_test (frame->scope, joined);
  g_ptr_array_set_size (frame->loops, 0);
  g_clear_pointer (&frame->failure, g_free);
  self->stage->steps = self->idle_moves = 0;
  self->ended = FALSE;
  cw_executor_settle (self);
  while (cw_executor_get_next (self) != NULL)
    cw_executor_step (self, NULL);
  while (self->frame != frame)
    cw_executor_pop_frame (self);
}

static void
add_outcome (CwRunResult *run, CwRunResult *teardown)
{
  g_ptr_array_extend (run->steps, teardown->steps, (GCopyFunc) (GCallback) cw_step_result_ref,
                      NULL);
  g_ptr_array_extend (run->warnings, teardown->warnings, (GCopyFunc) (GCallback) g_strdup, NULL);
  if (teardown->status == CW_RUN_PASSED)
    return;
  if (run->status != CW_RUN_PASSED) {
    g_ptr_array_add (run->warnings,
                     g_strdup_printf (_ ("The teardown did not succeed. %s"), teardown->message));
    return;
  }
  run->status = teardown->status;
  run->message = g_steal_pointer (&teardown->message);
  run->error = g_steal_pointer (&teardown->error);
}

static gboolean
had_no_browser (const GError *error)
{
  return g_error_matches (error, CW_DEVICE_ERROR, CW_DEVICE_ERROR_NOT_FOUND) ||
         g_error_matches (error, CW_DEVICE_ERROR, CW_DEVICE_ERROR_LAUNCH);
}

void
cw_executor_tear_down (CwExecutor *self)
{
  CwRunResult *run = self->result;
  g_autoptr (CwRunResult) teardown = NULL;

  if (self->partial || self->stage->steps == 0 ||
      !cw_teardown_exists (self->frame->program->test) || had_no_browser (run->error))
    return;
  clear_the_way (self);
  self->result = teardown = cw_run_result_new (NULL, run->name);
  run_steps (self);
  self->result = run;
  add_outcome (run, teardown);
}
