#pragma once

#include "run/cw-call.h"
#include "run/cw-executor.h"

G_BEGIN_DECLS

struct _CwExecutor {
  CwSession *session;
  CwStepFunc func;
  gpointer user_data;

  /* These two outlive a run, for a partial one to go on from. */
  CwStage *stage;
  CwFrame *frame; /* the top of the stack */

  CwRunResult *result;
  gint64 since;
  gboolean ended;
  gboolean partial;
  char *only_id;       /* the run ends after this block */
  guint idle_moves;    /* rounds and disabled blocks, which are no steps */
  GHashTable *skipped; /* the disabled blocks that were passed, to warn of each once */
};

/* cw-executor-steps.c: running and recording one block. */

/* Announces that @block has started. @fields is as for cw_block_describe(). */
CwOpenStep cw_executor_open_step (CwExecutor *self, CwBlock *block, CwValue *fields);
/* Records it, and gives the block its outputs. Takes over the step. */
void cw_executor_close_step (CwExecutor *self, CwOpenStep *open, CwStepStatus status);

/* cw-executor-flow.c: where the run goes next. */

void cw_executor_abort (CwExecutor *self, const GError *error);
/* Leaves @block by an edge. */
void cw_executor_follow (CwExecutor *self, CwBlock *block, CwHandle handle);
/* Closes a step that did not succeed, and goes where that leads. */
void cw_executor_fail (CwExecutor *self, CwBlock *block, CwOpenStep *open, const GError *error);
/* Moves on until the run stands before a step, or has ended. */
void cw_executor_settle (CwExecutor *self);
void cw_executor_pop_frame (CwExecutor *self);

/* cw-executor-teardown.c */

/* For a run that has ended, and stands in its own frame. */
void cw_executor_tear_down (CwExecutor *self);

G_END_DECLS
