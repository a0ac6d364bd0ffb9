/* Words that are no steps, but say what follows: “Scenario:”, “Given”, “Expected result:”. */

#include "config.h"

#include "generate/cw-prose.h"

#include <glib/gi18n-lib.h>

/* The length of “Scenario:”, “Test case 12:” or “#”, or 0. */
static guint
measure_title_mark (CwSpan span)
{
  guint length = cw_grammar_starts_with ("title", span);

  /* “Test:” is a title only above a list or a heading, since steps may follow it too. */
  if (span.length > 2 && g_str_equal (span.at[0]->word, "test") &&
      span.at[1]->kind == CW_TOKEN_COLON)
    for (guint at = 2; at < span.length; at++)
      if (span.at[at]->kind == CW_TOKEN_LINE)
        return span.at[at]->number == 1 ||
                       cw_grammar_starts_with ("first-heading", cw_span_from (span, at + 1)) > 0
                   ? 2
                   : 0;
  for (guint at = length; length > 0 && at <= length + 1 && at < span.length; at++)
    if (span.at[at]->kind == CW_TOKEN_COLON)
      return at + 1;
  return span.at[0]->opens && span.at[0]->kind == CW_TOKEN_WORD &&
         span.at[0]->word[strspn (span.at[0]->word, "#")] == '\0';
}

/* The length of a table's first line, such as “Step | Action | Expected result”, or 0. */
static guint
measure_table_head (CwSpan span)
{
  guint at = 0, n_columns = 0;

  while (at < span.length && span.at[at]->kind != CW_TOKEN_LINE) {
    guint length = cw_grammar_starts_with ("column", cw_span_from (span, at));

    n_columns += length > 0;
    if (length == 0 && span.at[at]->kind < CW_TOKEN_COMMA &&
        span.at[at]->word[strspn (span.at[at]->word, "-:|")] != '\0')
      return 0;
    at += MAX (length, 1);
  }
  return n_columns != 1 && span.at[0]->opens && span.at[0]->kind == CW_TOKEN_WORD ? at : 0;
}

/* A manual case may begin with lines such as “Priority: High”. */
static gboolean
skip_remark (CwProse *prose, CwSpan rest)
{
  guint end = cw_grammar_starts_with ("about", rest);

  if (end == 0 || end == rest.length || rest.at[end]->kind != CW_TOKEN_COLON)
    return FALSE;
  while (end < rest.length && rest.at[end]->kind != CW_TOKEN_LINE)
    end++;
  cw_reading_guess (prose->reading, _ ("“%s” is taken to be a remark, and not a step"),
                    cw_span_cut (rest, 0, end));
  prose->at += end;
  return TRUE;
}

gboolean
cw_prose_read_heading (CwProse *prose, CwJoint joint)
{
  static const struct {
    const char *list;
    CwMood mood;
  } headings[] = { { "given", CW_MOOD_GIVEN },
                   { "expected", CW_MOOD_EXPECTING },
                   { "steps", CW_MOOD_DOING } };
  CwSpan rest = cw_prose_rest_from (prose, prose->at);
  guint length = measure_title_mark (rest), end = length;

  if (joint == CW_JOINT_LINE && measure_table_head (rest) > 0) {
    prose->at += measure_table_head (rest);
    return TRUE;
  }
  if (prose->reading->plan->steps->len == 0 && skip_remark (prose, rest))
    return TRUE;
  /* A second scenario is another test, so it is left to be reported. */
  if (length > 0 && prose->reading->plan->steps->len == 0) {
    while (end < rest.length && rest.at[end]->kind != CW_TOKEN_LINE)
      end++;
    if (end < rest.length && end > length) {
      g_free (prose->reading->plan->name);
      prose->reading->plan->name =
          cw_reading_quote (prose->reading, cw_span_cut (rest, length, end));
    }
    prose->at += end < rest.length ? end : length;
    return TRUE;
  }
  for (guint i = 0; i < G_N_ELEMENTS (headings); i++) {
    /* “Click Save, when it is visible” puts the steps in another order. */
    if ((length = cw_grammar_starts_with (headings[i].list, rest)) == 0 ||
        (joint == CW_JOINT_COMMA && rest.at[length - 1]->kind != CW_TOKEN_COLON))
      continue;
    prose->at += length;
    prose->reading->mood = headings[i].mood;
    prose->mood_lasts =
        headings[i].mood == CW_MOOD_GIVEN || cw_prose_joint_at (prose, prose->at) == CW_JOINT_LINE;
    return TRUE;
  }
  return FALSE;
}
