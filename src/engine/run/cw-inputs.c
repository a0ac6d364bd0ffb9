#include "config.h"

#include "run/cw-inputs.h"

#include "model/cw-error.h"

#include <glib/gi18n-lib.h>

static char *
dup_variable (CwSlot *input)
{
  g_autofree char *upper = g_ascii_strup (input->name, -1);

  return g_strconcat ("CASEWRIGHT_INPUT_", g_strcanon (upper, G_CSET_A_2_Z G_CSET_DIGITS, '_'),
                      NULL);
}

CwValue *
cw_input_dup_given (CwSlot *input, CwValue *given)
{
  g_autofree char *variable = dup_variable (input);
  const char *text = g_getenv (variable);

  if (cw_value_get (given, input->name) != NULL)
    return cw_value_ref (cw_value_get (given, input->name));
  /* CI systems pass a variable that was never set as empty text. */
  return text != NULL && *text != '\0' ? cw_value_new_text (text) : NULL;
}

gboolean
cw_input_check_given (CwSlot *input, CwValue *value, GError **error)
{
  g_autofree char *variable = NULL;

  if (!input->required || cw_input_is_protected (input->name) ||
      (value != NULL && g_strcmp0 (cw_value_text (value), "") != 0))
    return TRUE;
  variable = dup_variable (input);
  return cw_refuse (
      error,
      _ ("The input “%s” is required, and has no value. Give it one, as with --input %s=… or %s"),
      input->name, input->name, variable);
}
