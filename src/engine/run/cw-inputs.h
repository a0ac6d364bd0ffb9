#pragma once

#include "model/cw-case.h"

G_BEGIN_DECLS

/* The value that an input gets from outside: its member of the object @given, or else
 * $CASEWRIGHT_INPUT_<NAME>. NULL if it has neither. */
CwValue *cw_input_dup_given (CwSlot *input, CwValue *given);

/* Fails in CW_INPUT_ERROR if the input is required and @value is NULL or empty. */
gboolean cw_input_check_given (CwSlot *input, CwValue *value, GError **error);

G_END_DECLS
