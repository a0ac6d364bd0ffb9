#pragma once

#include "run/executor/cw-call.h"
#include "run/executor/cw-executor.h"

G_BEGIN_DECLS

/* Sets up @call as @block would be if it ran next, with its fields read and its page open, but does
 * not run it. The page is told of every secret input, used yet or not. FALSE if that cannot be
 * done, for a reason that running the block will give. */
gboolean cw_executor_peek (CwExecutor *self, CwBlock *block, CwCall *call,
                           GCancellable *cancellable);

/* Goes on before @block_id, in a @test that differs only in that block or by a new one there.
 * Unlike other edits this leaves the run whole, so it can pass, and its teardown runs. The steps so
 * far are dropped from its result. */
void cw_executor_amend (CwExecutor *self, CwCase *test, const char *block_id,
                        GCancellable *cancellable);

G_END_DECLS
