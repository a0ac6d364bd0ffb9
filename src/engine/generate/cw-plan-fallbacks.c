/* A name in small letters, such as “the price” or “the terms checkbox”, describes an element more
 * than it quotes the page. Its step gets the locators that such a description usually stands for.
 */

#include "generate/cw-plan.h"

#define BY_LABEL "label=/\\b%s\\b/i"
#define BY_TEST_ID "testid=%s"

static const struct {
  const char *block, *locator;
  char space;
} habits[] = {
  { "check_text", BY_TEST_ID, '-' },    { "check_visible", BY_TEST_ID, '-' },
  { "read_text", BY_TEST_ID, '-' },     { "click_element", BY_TEST_ID, '-' },
  { "hover_element", BY_TEST_ID, '-' }, { "input_text", BY_LABEL, ' ' },
  { "check_value", BY_LABEL, ' ' },     { "read_value", BY_LABEL, ' ' },
  { "select_option", BY_LABEL, ' ' },   { "set_checked", BY_LABEL, ' ' },
  { "check_state", BY_LABEL, ' ' },     { "upload_file", BY_LABEL, ' ' },
};

static void
add_fallback (CwBlock *block)
{
  const char *target = cw_value_text (cw_block_get_value (block, "target"));

  if (target == NULL || cw_block_get_value (block, "fallbacks") != NULL ||
      !g_regex_match_simple ("^[a-z]+( [a-z]+)*$", target, 0, 0))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (habits); i++) {
    g_autofree char *name = NULL;
    g_autofree char *locator = NULL;
    CwValue *fallbacks;

    if (g_strcmp0 (block->name, habits[i].block) != 0)
      continue;
    name = g_strdelimit (g_strdup (target), " ", habits[i].space);
    locator = g_strdup_printf (habits[i].locator, name);
    fallbacks = cw_value_new_list ();
    cw_value_append (fallbacks, cw_value_new_text (locator));
    cw_block_set_value (block, "fallbacks", fallbacks);
    return;
  }
}

void
cw_plan_add_fallbacks (CwPlan *self)
{
  g_autoptr (GPtrArray) steps = cw_plan_flatten (self->steps);

  for (guint i = 0; i < steps->len; i++)
    add_fallback (((CwPlanStep *) steps->pdata[i])->block);
}
