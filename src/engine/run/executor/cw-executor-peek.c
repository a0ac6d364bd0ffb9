#include "run/executor/cw-executor-peek.h"

#include "run/executor/cw-executor-private.h"

gboolean
cw_executor_peek (CwExecutor *self, CwBlock *block, CwCall *call, GCancellable *cancellable)
{
  g_autoptr (CwValue) inputs = cw_executor_dup_values (self, CW_SECTION_INPUTS);
  g_autoptr (GError) error = NULL;

  *call = (CwCall){ self->stage, self->frame, block };
  if (!cw_call_preview (call, cancellable) || call->step.target == NULL ||
      (call->page = cw_stage_ensure_page (self->stage, cancellable, &error)) == NULL)
    return FALSE;
  cw_page_add_secret (call->page, inputs);
  return !self->stage->page_is_new || cw_call_open_entry (call, &error);
}

void
cw_executor_amend (CwExecutor *self, CwCase *test, const char *block_id, GCancellable *cancellable)
{
  g_autoptr (CwRunOptions) options = cw_run_options_copy (self->stage->options);
  g_autofree char *id = g_strdup (block_id);
  guint steps = self->stage->steps;

  cw_executor_start_at (self, test, options, id, FALSE, cancellable);
  self->stage->steps = steps;
  self->partial = FALSE;
}
