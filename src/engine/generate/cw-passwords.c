#include "generate/cw-passwords.h"

#include "generate/cw-reading.h"

#define MAX_PATTERN_TOKENS 10
#define SEARCH_FUEL 100000000
/* A short plain word, such as “admin”, may well mean something else elsewhere in the prompt. */
#define SHORTEST_DISTINCT 8

static gboolean
is_understood (GPtrArray *steps, gsize offset)
{
  for (guint i = 0; i < steps->len; i++) {
    CwPlanStep *step = steps->pdata[i];

    if (step->block->unresolved == NULL && step->block->type != CW_NODE_LOOP &&
        step->start <= offset && offset < step->end)
      return TRUE;
  }
  return FALSE;
}

static void
add_find (CwPlan *finds, char *text, gsize start, gsize end)
{
  CwRemark *find = cw_plan_remark (finds, CW_REMARK_SECRET, text);

  find->start = start;
  find->end = end;
}

/* “A wrong one” describes a password, and is none. */
static gboolean
describes (CwSpan span)
{
  for (guint i = 0; i < span.length; i++)
    if (span.at[i]->kind != CW_TOKEN_WORD ||
        cw_grammar_starts_with ("not-in-name", cw_span_from (span, i)) > 0)
      return TRUE;
  return FALSE;
}

static gboolean
accept_guess (CwReading *reading, const CwMatch *match, gpointer steps)
{
  g_autofree char *value = cw_read_capture (reading, match, "value");
  CwSpan span = cw_match_get (match, "value");

  if (value == NULL || *value == '\0' || strstr (value, "${") != NULL ||
      is_understood (steps, span.at[0]->start) || cw_grammar_is ("doing-verb", span) ||
      (g_str_equal (match->result, "before") && cw_grammar_is ("secret", span)) ||
      (span.length > 1 && describes (span)))
    return FALSE;
  if (cw_span_is_quote (span))
    cw_set_text (&value, span.at[0]->text);
  add_find (reading->plan, g_steal_pointer (&value), span.at[0]->start,
            span.at[span.length - 1]->end);
  return TRUE;
}

/* Words that gave no step are still saved, and may go to a model. Here a likely password is enough.
 */
static void
guess (const char *prompt, GPtrArray *steps, CwPlan *finds)
{
  g_autoptr (GPtrArray) tokens = cw_tokenize (prompt);
  CwReading reading = { prompt, &(CwVocabulary){ 0 }, finds, .fuel = SEARCH_FUEL };

  for (guint from = 0; from < tokens->len; from++)
    for (guint to = from + 2; to <= MIN (from + MAX_PATTERN_TOKENS, tokens->len); to++)
      cw_reading_match (&reading, "secrets", cw_span_cut (cw_span_of (tokens), from, to),
                        accept_guess, steps);
}

static void
find_by_pattern (const char *prompt, const char *pattern, CwPlan *finds)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int start, end;

  for (g_regex_match (regex, prompt, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    if (g_match_info_fetch_pos (match, 1, &start, &end))
      add_find (finds, g_match_info_fetch (match, 1), start, end);
}

static void
find_repeats (const char *prompt, CwPlan *finds)
{
  for (guint i = 0, length = finds->remarks->len; i < length; i++) {
    const char *text = ((CwRemark *) finds->remarks->pdata[i])->text;

    if ((strlen (text) < SHORTEST_DISTINCT || g_ascii_strcasecmp (text, "password") == 0) &&
        !g_regex_match_simple ("^(?=.*\\pL)(?=.*\\PL).{5}", text, 0, 0))
      continue;
    for (const char *at = prompt; (at = strstr (at, text)) != NULL; at += strlen (text))
      if (at == prompt || at[-1] != '{')
        add_find (finds, g_strdup (text), at - prompt, at - prompt + strlen (text));
  }
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const CwRemark *first = *(CwRemark *const *) a, *second = *(CwRemark *const *) b;

  return first->start != second->start ? (int) (first->start - second->start)
                                       : (int) (second->end - first->end);
}

static char *
name_secret (const char *text, const char *prompt, CwCase *into, CwValue *secrets)
{
  g_autoptr (CwValue) value = cw_value_new_text (text);

  for (guint n = 1;; n++) {
    g_autofree char *name = n == 1 ? g_strdup ("password") : g_strdup_printf ("password_%u", n);
    g_autofree char *reference = g_strdup_printf ("${%s}", name);
    CwValue *taken = cw_value_get (secrets, name);

    if (taken == NULL && strstr (prompt, reference) == NULL &&
        (into == NULL || cw_case_resolve_name (into, name, NULL) == NULL))
      cw_value_set (secrets, name, taken = cw_value_dup_secret (value));
    if (taken != NULL && cw_value_equal (taken, value))
      return g_steal_pointer (&reference);
  }
}

char *
cw_passwords_take (const char *prompt, CwPlan *plan, CwCase *into, CwValue *secrets)
{
  g_autoptr (GPtrArray) steps = cw_plan_flatten (plan->steps);
  g_autoptr (CwPlan) finds = cw_plan_new ();
  g_autoptr (GString) masked = g_string_new (NULL);
  gsize done = 0;

  for (guint i = 0; i < plan->remarks->len; i++) {
    CwRemark *remark = plan->remarks->pdata[i];

    if (remark->kind == CW_REMARK_SECRET)
      add_find (finds, g_strdup (remark->text), remark->start, remark->end);
  }
  guess (prompt, steps, finds);
  /* A “!” that ends a sentence is more likely the end of a password. */
  for (guint i = 0; i < finds->remarks->len; i++)
    for (CwRemark *find = finds->remarks->pdata[i];
         prompt[find->end] == '!' && find->end - find->start == strlen (find->text); find->end++) {
      g_free (find->text);
      find->text = g_strndup (prompt + find->start, find->end + 1 - find->start);
    }
  find_by_pattern (prompt, "://[^\\s/:@]+:(?!\\$\\{)([^\\s/@]+)@", finds);
  find_by_pattern (prompt, "\\b(?:password|passwd|pwd)[=:](?![\"']|\\$\\{)([^\\s&,;\\]\"]+)",
                   finds);
  find_repeats (prompt, finds);
  if (finds->remarks->len == 0)
    return NULL;

  g_ptr_array_sort (finds->remarks, compare_places);
  for (guint i = 0; i < finds->remarks->len; i++) {
    CwRemark *find = finds->remarks->pdata[i];
    g_autofree char *reference =
        find->start >= done ? name_secret (find->text, prompt, into, secrets) : NULL;

    if (reference == NULL)
      continue;
    g_string_append_len (masked, prompt + done, find->start - done);
    g_string_append (masked, reference);
    done = find->end;
  }
  return g_strconcat (masked->str, prompt + done, NULL);
}
