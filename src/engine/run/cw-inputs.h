#pragma once

#include "model/cw-case.h"
#include "model/cw-environment.h"

G_BEGIN_DECLS

/* The value that an input gets from outside: its member of the object @given, or else
 * $CASEWRIGHT_INPUT_<NAME>. NULL if it has neither. */
CwValue *cw_input_dup_given (CwSlot *input, CwValue *given);

/* Fails in CW_INPUT_ERROR if the input is required and @value is NULL or empty. */
gboolean cw_input_check_given (CwSlot *input, CwValue *value, GError **error);

/* An array of the CwSlots that a run can be given: the test's own, the secrets of the tests that it
 * calls, and the environment's passwords. Any argument may be NULL. Reads files, so it blocks. */
GPtrArray *cw_inputs_list_settable (CwCase *test, GFile *file, CwEnvironment *environment);

G_END_DECLS
