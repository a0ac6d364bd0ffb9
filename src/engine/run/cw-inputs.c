#include "config.h"

#include "run/cw-inputs.h"

#include "model/cw-case-json.h"
#include "model/cw-check.h"
#include "model/cw-error.h"
#include "model/cw-teardown.h"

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

/* Takes over @input. */
static void
add_input (GPtrArray *inputs, CwSlot *input)
{
  g_autoptr (CwSlot) owned = input;

  for (guint i = 0; i < inputs->len; i++)
    if (g_str_equal (((CwSlot *) inputs->pdata[i])->name, input->name))
      return;
  g_ptr_array_add (inputs, g_steal_pointer (&owned));
}

/* @call is the block that runs @test, or NULL. */
static void
list_inputs (CwCase *test, GFile *file, CwBlock *call, GHashTable *callees, GPtrArray *inputs)
{
  g_autoptr (CwCase) whole =
      call == NULL && cw_teardown_exists (test) ? cw_teardown_join (test, NULL) : NULL;
  GPtrArray *blocks = whole != NULL ? whole->blocks : test->blocks;

  for (guint i = 0; i < test->slots[CW_SECTION_INPUTS]->len; i++) {
    CwSlot *input = test->slots[CW_SECTION_INPUTS]->pdata[i];

    if (call == NULL || input->type == CW_DATA_SECRET)
      add_input (inputs, cw_slot_ref (input));
  }
  for (guint i = 0; i < blocks->len; i++) {
    CwBlock *block = blocks->pdata[i];
    const char *path =
        block->type == CW_NODE_RUN_TEST ? cw_value_text (cw_block_get_value (block, "file")) : NULL;
    g_autoptr (GFile) other = path != NULL ? cw_resolve_callee (file, path) : NULL;
    g_autoptr (CwCase) callee = NULL;

    if (other != NULL && g_hash_table_add (callees, g_file_get_uri (other)))
      callee = cw_case_load (other, NULL, NULL, NULL);
    if (callee != NULL)
      list_inputs (callee, other, block, callees, inputs);
  }
}

GPtrArray *
cw_inputs_list_settable (CwCase *test, GFile *file, CwEnvironment *environment)
{
  g_autoptr (GHashTable) callees = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_slot_unref);

  if (test != NULL)
    list_inputs (test, file, NULL, callees, inputs);
  for (guint i = 0; environment != NULL && cw_environment_logins[i] != NULL; i++) {
    const char *name = cw_environment_get_secret (environment, cw_environment_logins[i]);

    if (name != NULL)
      add_input (inputs, cw_slot_new (name, CW_DATA_SECRET));
  }
  return inputs;
}
