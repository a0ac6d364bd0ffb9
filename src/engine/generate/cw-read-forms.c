/* Clauses that are built of others: with a count, a condition, an order in time or a scope. */

#include "config.h"

#include "generate/cw-reading.h"

#include "model/cw-case.h"

#include <glib/gi18n-lib.h>

/* @made is empty, and joins @steps if the form succeeds. */
typedef struct {
  CwReading *reading;
  const CwMatch *match;
  GPtrArray *steps;
  GPtrArray *made;
} Form;

static gboolean
read_part (Form *form, const char *name, GPtrArray *steps)
{
  guint before = steps->len;

  return cw_read_clause (form->reading, cw_match_get (form->match, name), steps) &&
         steps->len > before;
}

static gboolean
are_checks (GPtrArray *steps)
{
  for (guint i = 0; i < steps->len; i++) {
    CwPlanStep *step = steps->pdata[i];

    if (step->block->type != CW_NODE_VERIFICATION || step->body != NULL)
      return FALSE;
  }
  return steps->len > 0;
}

gboolean
cw_read_condition (CwReading *self, CwSpan span, gboolean negated, GPtrArray *steps)
{
  g_autoptr (GPtrArray) checks = cw_plan_steps_new ();
  CwMood mood = self->mood;
  gboolean read;

  self->mood = CW_MOOD_EXPECTING;
  read = cw_read_clause (self, span, checks) && checks->len > 0 &&
         (checks->len == 1
              ? are_checks (checks)
              : checks->len == 2 && cw_plan_steps_last (checks)->block->type == CW_NODE_CONDITION &&
                    cw_plan_steps_last (checks)->body == NULL);
  self->mood = mood;
  if (!read)
    return FALSE;
  cw_plan_step_branch (cw_plan_steps_last (checks));
  cw_plan_steps_last (checks)->negated ^= negated;
  cw_plan_steps_move (checks, 0, steps, -1);
  return TRUE;
}

CwPlanStep *
cw_read_loop (CwReading *self, const CwMatch *match, GPtrArray *steps)
{
  gboolean over_items = cw_match_get (match, "items").length > 0;
  g_autofree char *text = cw_read_capture (self, match, over_items ? "items" : "count");
  g_autoptr (CwBlock) block = cw_block_new (CW_NODE_LOOP, NULL);
  CwPlanStep *loop;

  if (text == NULL || !cw_plan_set_field (block, over_items ? "items" : "iterations", text) ||
      (g_ascii_isdigit (*text) && (atoi (text) == 0 || atoi (text) > CW_MAX_STEPS)))
    return NULL;
  loop = cw_plan_steps_add (steps, g_steal_pointer (&block));
  loop->start = match->span.at[0]->start;
  loop->end = match->span.at[match->span.length - 1]->end;
  return loop;
}

/* Whether @noun is what one of @steps does, or is done to. */
static gboolean
mentions (CwReading *self, GPtrArray *steps, CwSpan noun)
{
  g_autofree char *words = cw_reading_quote (self, noun);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < steps->len; i++) {
    CwPlanStep *step = steps->pdata[i];
    CwNamedStep *named =
        step->block->name != NULL
            ? cw_map_get_named_step (self->vocabulary->map, CW_NODE_ACTION, step->block->name)
            : NULL;
    g_autofree char *aliases =
        named != NULL && named->aliases != NULL ? g_strjoinv (" ", named->aliases) : NULL;

    g_string_append_len (text, self->prompt + step->start, step->end - step->start);
    g_string_append_printf (text, " %s %s %s ", step->block->name != NULL ? step->block->name : "",
                            named != NULL && named->description != NULL ? named->description : "",
                            aliases != NULL ? aliases : "");
  }
  return cw_phrase_is_in (words, text->str);
}

CwPlanStep *
cw_reading_find_loop (CwReading *self, GPtrArray *steps, CwSpan noun)
{
  CwPlanStep *loop = cw_plan_steps_last (steps);

  if (loop == NULL || loop->block->type != CW_NODE_LOOP)
    return NULL;
  return noun.length == 0 || cw_grammar_is ("round", noun) || mentions (self, loop->body, noun)
             ? loop
             : NULL;
}

static gboolean
form_plain (Form *form)
{
  return read_part (form, "a", form->made);
}

static gboolean
form_in_order (Form *form)
{
  return read_part (form, "a", form->made) && read_part (form, "b", form->made);
}

/* The parts are read as they are written, since “it” looks back. */
static gboolean
form_reversed (Form *form)
{
  g_autoptr (GPtrArray) first = cw_plan_steps_new ();

  if (!read_part (form, "a", form->made) || !read_part (form, "b", first))
    return FALSE;
  cw_plan_steps_move (first, 0, form->made, 0);
  return TRUE;
}

static gboolean
form_around (Form *form)
{
  return form_in_order (form) && read_part (form, "a", form->made);
}

static gboolean
form_count (Form *form)
{
  CwPlanStep *loop = cw_read_loop (form->reading, form->match, form->made);
  CwSpan noun = cw_match_get (form->match, "noun");
  CwSpan a = cw_match_get (form->match, "a");

  if (loop == NULL || !read_part (form, "a", loop->body) ||
      (noun.length > 0 && !mentions (form->reading, loop->body, noun)))
    return FALSE;
  if (cw_match_get (form->match, "b").length > 0)
    return read_part (form, "b", loop->body);
  for (guint i = 0; i < a.length; i++)
    if (cw_grammar_starts_with ("comma-and", cw_span_from (a, i)) > 0) {
      cw_reading_guess (form->reading, _ ("All of “%s” is repeated"), a);
      break;
    }
  return TRUE;
}

/* “Zap 3 channels”: the noun must be the action's own, and not merely one of the words before it.
 */
static gboolean
form_count_of (Form *form)
{
  g_autofree char *action = cw_read_named_action (form->reading, cw_match_get (form->match, "a"));

  return action != NULL && form_count (form);
}

static gboolean
form_repeat (Form *form)
{
  CwPlanStep *loop = cw_read_loop (form->reading, form->match, form->made);
  g_autoptr (GPtrArray) all = NULL;

  if (loop == NULL)
    return FALSE;
  cw_read_prose (form->reading, cw_match_get (form->match, "a"), loop->body);
  all = cw_plan_flatten (loop->body);
  for (guint i = 0; i < all->len; i++)
    if (((CwPlanStep *) all->pdata[i])->block->unresolved != NULL)
      return FALSE;
  return all->len > 0;
}

static gboolean
form_for_items (Form *form)
{
  CwPlanStep *loop =
      form->reading->item == NULL ? cw_read_loop (form->reading, form->match, form->made) : NULL;
  gboolean read;

  if (loop == NULL)
    return FALSE;
  loop->saves = g_strdup ("item");
  form->reading->item = "${item}";
  read = read_part (form, "a", loop->body);
  form->reading->item = NULL;
  return read;
}

/* In “search for each of A and B”, the word “each” stands for the item. */
static gboolean
form_each_of (Form *form)
{
  CwSpan a = cw_match_get (form->match, "a");

  return g_str_equal (a.at[a.length - 1]->word, "each") && form_for_items (form);
}

static gboolean
join_loop (Form *form, int position)
{
  CwPlanStep *loop =
      cw_reading_find_loop (form->reading, form->steps, cw_match_get (form->match, "noun"));

  if (loop == NULL || !read_part (form, "a", form->made))
    return FALSE;
  for (guint i = 0; i < form->made->len; i++)
    if (((CwPlanStep *) form->made->pdata[i])->negated &&
        ((CwPlanStep *) form->made->pdata[i])->otherwise == NULL)
      return FALSE;
  cw_plan_steps_move (form->made, 0, loop->body, position);
  return TRUE;
}

static gboolean
form_after_each (Form *form)
{
  return join_loop (form, -1);
}

static gboolean
form_before_each (Form *form)
{
  return join_loop (form, 0);
}

static gboolean
guard (Form *form, gboolean negated)
{
  g_autoptr (GPtrArray) body = cw_plan_steps_new ();

  if (!read_part (form, "a", body) ||
      !cw_read_condition (form->reading, cw_match_get (form->match, "fact"), negated, form->made))
    return FALSE;
  cw_plan_steps_move (body, 0, cw_plan_steps_last (form->made)->body, -1);
  return TRUE;
}

static gboolean
form_if (Form *form)
{
  return guard (form, FALSE);
}

static gboolean
form_unless (Form *form)
{
  return guard (form, TRUE);
}

/* The element that @block acts on first, which for a named action is that of its first step. */
static CwValue *
get_first_target (CwReading *self, CwBlock *block)
{
  CwNamedStep *named =
      block->type == CW_NODE_ACTION && block->name != NULL
          ? cw_map_get_named_step (self->vocabulary->map, CW_NODE_ACTION, block->name)
          : NULL;

  return cw_block_get_value (
      named != NULL && named->steps->len > 0 ? named->steps->pdata[0] : block, "target");
}

/* “Click Skip if visible” is about the step's own target. */
static gboolean
form_if_there (Form *form)
{
  g_autoptr (GPtrArray) body = cw_plan_steps_new ();
  CwValue *target = read_part (form, "a", body)
                        ? get_first_target (form->reading, ((CwPlanStep *) body->pdata[0])->block)
                        : NULL;
  CwPlanStep *check;

  if (target == NULL || are_checks (body))
    return FALSE;
  check = cw_plan_steps_add (form->made, cw_block_new (CW_NODE_VERIFICATION, "check_visible"));
  cw_block_set_value (check->block, "target", cw_value_ref (target));
  check->start = form->match->span.at[0]->start;
  check->end = form->match->span.at[form->match->span.length - 1]->end;
  cw_plan_step_branch (check);
  cw_plan_steps_move (body, 0, check->body, -1);
  return TRUE;
}

static gboolean
form_never (Form *form)
{
  g_autoptr (GPtrArray) dropped = cw_plan_steps_new ();
  guint n_remarks = form->reading->plan->remarks->len;

  /* “Do not see an error” asks for a check, and must not vanish. */
  if (form->reading->mood == CW_MOOD_EXPECTING || !read_part (form, "a", dropped) ||
      (are_checks (dropped) &&
       cw_grammar_starts_with ("check-verb", cw_match_get (form->match, "a")) == 0))
    return FALSE;
  for (guint i = form->reading->plan->remarks->len; i-- > n_remarks;)
    if (((CwRemark *) form->reading->plan->remarks->pdata[i])->kind != CW_REMARK_SECRET)
      g_ptr_array_remove_index (form->reading->plan->remarks, i);
  cw_reading_guess (form->reading, _ ("“%s” is left out, as asked"),
                    cw_match_get (form->match, "a"));
  return cw_match_get (form->match, "b").length == 0 || read_part (form, "b", form->made);
}

static gboolean
set_timeouts (GPtrArray *steps, const char *timeout)
{
  for (guint i = 0; i < steps->len; i++)
    if (timeout == NULL ||
        !cw_plan_set_field (((CwPlanStep *) steps->pdata[i])->block, "timeout", timeout))
      return FALSE;
  return TRUE;
}

static gboolean
form_timeout (Form *form)
{
  g_autofree char *timeout = cw_read_capture (form->reading, form->match, "timeout");

  return timeout != NULL && read_part (form, "a", form->made) && set_timeouts (form->made, timeout);
}

/* What is waited for is a check, whatever else the words could mean. */
static gboolean
form_wait_until (Form *form)
{
  CwMood mood = form->reading->mood;
  gboolean read;

  form->reading->mood = CW_MOOD_EXPECTING;
  read = cw_match_get (form->match, "timeout").length > 0 ? form_timeout (form) : form_plain (form);
  form->reading->mood = mood;
  return read && are_checks (form->made);
}

static gboolean
form_wait_for (Form *form)
{
  g_autofree char *timeout = cw_read_capture (form->reading, form->match, "timeout");

  if (!cw_read_rule (form->reading, "awaited", cw_match_get (form->match, "a"), form->made))
    return FALSE;
  return cw_match_get (form->match, "timeout").length == 0 || set_timeouts (form->made, timeout);
}

/* As in “clicking Save shows Done”. */
static gboolean
form_causes (Form *form)
{
  return g_str_has_suffix (cw_match_get (form->match, "a").at[0]->word, "ing") &&
         form_plain (form) &&
         cw_read_rule (form->reading, "effects", cw_match_get (form->match, "effect"), form->made);
}

/* “Press Enter to submit” and “submit the form by pressing Enter” say why, which is no step. */
static gboolean
form_aim (Form *form)
{
  CwSpan aim = cw_match_get (form->match, "aim"), a = cw_match_get (form->match, "a");

  if ((cw_grammar_starts_with ("aim", aim) == 0 && !cw_grammar_is ("key-aim", aim)) ||
      cw_grammar_starts_with ("hand-verb", a) == 0 ||
      cw_grammar_is ("leads-to", cw_span_from (a, a.length - 1)))
    return FALSE;
  for (guint i = 1; i < aim.length; i++)
    if (aim.at[i]->kind != CW_TOKEN_WORD || strpbrk (aim.at[i]->word, "0123456789") != NULL ||
        cw_grammar_starts_with ("not-in-aim", cw_span_from (aim, i)) > 0)
      return FALSE;
  cw_reading_guess (form->reading, _ ("“%s” is taken to say why, and is not checked"), aim);
  return form_plain (form);
}

/* Where something is on the page helps a person to find it. For a check it would be a claim. */
static gboolean
form_roughly (Form *form)
{
  CwSpan a = cw_match_get (form->match, "a");

  cw_reading_guess (form->reading, _ ("“%s” is not used: the element is found by its name"),
                    cw_span_from (form->match->span, a.length));
  return form_plain (form) && cw_plan_steps_last (form->made)->block->type == CW_NODE_ACTION &&
         cw_block_get_value (cw_plan_steps_last (form->made)->block, "target") != NULL;
}

static gboolean
form_scope (Form *form)
{
  g_autofree char *scope = cw_read_capture (form->reading, form->match, "container");

  if (scope == NULL || !read_part (form, "a", form->made))
    return FALSE;
  for (guint i = 0; i < form->made->len; i++) {
    CwPlanStep *step = form->made->pdata[i];
    const char *target = cw_value_text (cw_block_get_value (step->block, "target"));
    g_autofree char *scoped = g_strjoin (" >> ", scope, target, NULL);

    if (step->body != NULL || step->block->name == NULL)
      return FALSE;
    if ((target != NULL || !g_str_equal (step->block->name, "press_key")) &&
        !cw_plan_set_field (step->block, "target", scoped))
      return FALSE;
    if (target != NULL)
      cw_plan_remark (form->reading->plan, CW_REMARK_ELEMENT, g_steal_pointer (&scoped));
  }
  return TRUE;
}

static gboolean
form_on_screen (Form *form)
{
  const char *here = cw_reading_recall (form->reading, CW_REMARK_TOPIC);
  g_autofree char *screen = cw_read_capture (form->reading, form->match, "screen");
  gboolean is_here = g_strcmp0 (here, screen) == 0;
  const char *section = form->reading->mood == CW_MOOD_EXPECTING ? "arrivals" : "places";

  return screen != NULL &&
         (is_here || cw_read_rule (form->reading, section, cw_match_get (form->match, "screen"),
                                   form->made)) &&
         form_plain (form);
}

static gboolean
form_delay (Form *form)
{
  return cw_read_rule (form->reading, "delays", cw_match_get (form->match, "delay"), form->made) &&
         form_plain (form);
}

static const struct {
  const char *name;
  gboolean (*read) (Form *form);
} forms[] = {
  { "after-each", form_after_each },
  { "aim", form_aim },
  { "around", form_around },
  { "before-each", form_before_each },
  { "causes", form_causes },
  { "count", form_count },
  { "count-of", form_count_of },
  { "delay", form_delay },
  { "each-of", form_each_of },
  { "for-items", form_for_items },
  { "if", form_if },
  { "if-there", form_if_there },
  { "in-order", form_in_order },
  { "never", form_never },
  { "on-screen", form_on_screen },
  { "plain", form_plain },
  { "repeat", form_repeat },
  { "reversed", form_reversed },
  { "roughly", form_roughly },
  { "scope", form_scope },
  { "timeout", form_timeout },
  { "unless", form_unless },
  { "wait-for", form_wait_for },
  { "wait-until", form_wait_until },
};

static gboolean
read_form (CwReading *self, const CwMatch *match, gpointer steps)
{
  g_autoptr (GPtrArray) made = cw_plan_steps_new ();
  Form form = { self, match, steps, made };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    if (!g_str_equal (forms[i].name, match->result))
      continue;
    if (!forms[i].read (&form))
      return FALSE;
    cw_plan_steps_move (made, 0, steps, -1);
    return TRUE;
  }
  g_return_val_if_reached (FALSE);
}

gboolean
cw_read_clause (CwReading *self, CwSpan span, GPtrArray *steps)
{
  return span.length > 0 && (cw_read_plain (self, span, steps) ||
                             cw_reading_match (self, "forms", span, read_form, steps));
}
