/* The types of the grammar's slots. Words outside quotation marks are taken as a name or a value
 * only if none of them could change the meaning of the step, as “not”, “unless” or “twice” would.
 */

#include "generate/cw-reading.h"

#include "model/cw-json.h"

#define MAX_NAME_WORDS 6
#define MAX_VALUE_WORDS 12

/* A capital shows that a word is taken from the page, unless all of it is in capitals. */
static gboolean
is_titled (const CwToken *token)
{
  return !token->opens && g_unichar_isupper (g_utf8_get_char (token->text)) &&
         !g_unichar_isupper (g_utf8_get_char (g_utf8_next_char (token->text)));
}

static gboolean
is_proper (CwReading *self, CwSpan span)
{
  gunichar first = g_utf8_get_char (span.at[0]->text);

  return span.at[0]->kind == CW_TOKEN_QUOTE || !g_unichar_isalpha (first) ||
         (!g_unichar_islower (first) && !self->shouted && !span.at[0]->opens) ||
         strchr (span.at[0]->text, '@') != NULL;
}

static gboolean
is_harmless (CwSpan span, guint index, const char *forbidden)
{
  const CwToken *token = span.at[index];
  CwSpan rest = cw_span_from (span, index);

  if (token->kind != CW_TOKEN_WORD || strchr ("\"'`=<>", *token->text) != NULL ||
      g_str_has_prefix (token->text, "“") || cw_grammar_starts_with ("joiner", rest) > 0)
    return FALSE;
  if (index == 0 && cw_grammar_starts_with ("vague", rest) > 0 &&
      (!is_titled (token) || cw_grammar_starts_with ("never-first", rest) > 0))
    return FALSE;
  if (index == 0 && span.length > 1 && cw_grammar_starts_with ("doing", rest) > 0 &&
      is_titled (span.at[1]))
    return FALSE;
  if (is_titled (token) && (index == 0 || cw_grammar_starts_with ("clause-word", rest) == 0))
    return TRUE;
  if (index > 0 && (g_str_has_suffix (token->word, "ly") ||
                    cw_grammar_starts_with ("trailer", rest) == rest.length))
    return FALSE;
  /* The “in” of “Log in” places nothing. */
  if (forbidden != NULL && cw_grammar_starts_with (forbidden, rest) > 0 &&
      (index == 0 || index + 1 < span.length))
    return FALSE;
  return !g_str_has_suffix (token->word, "n't") && cw_grammar_starts_with ("reserved", rest) == 0;
}

static char *
read_free (CwReading *self, CwSpan span, guint limit, const char *forbidden)
{
  if (cw_span_is_quote (span))
    return g_strdup (span.at[0]->text);
  if (span.length == 1 && g_str_equal (span.at[0]->word, "a"))
    return g_strdup (span.at[0]->text);
  if (cw_grammar_is ("known-field", span))
    return cw_reading_quote (self, span);
  if (span.length > (span.at[0] == self->elided && !self->elided_is_name ? 1 : limit))
    return NULL;
  for (guint i = cw_grammar_starts_with ("label", span); i < span.length; i++)
    if (!is_harmless (span, i, forbidden))
      return NULL;
  return cw_reading_quote (self, span);
}

/* In “the URL has changed”, the last word is no text that the URL has. */
static gboolean
is_participle (CwReading *self, const CwToken *token)
{
  g_autofree char *before =
      g_strndup (self->prompt + MAX (token->start, 6) - 6, MIN (token->start, 6));

  return token->kind == CW_TOKEN_WORD && g_ascii_islower (*token->text) &&
         (g_str_has_suffix (token->word, "ed") || g_str_equal (token->word, "gone")) &&
         (g_str_has_suffix (before, " has ") || g_str_has_suffix (before, " have "));
}

static char *
read_label (CwReading *self, CwSpan span)
{
  return is_participle (self, span.at[0]) ? NULL
                                          : read_free (self, span, MAX_VALUE_WORDS, "placing");
}

static char *
read_name (CwReading *self, CwSpan span)
{
  char *name = read_free (self, span, MAX_NAME_WORDS, "not-in-name");

  /* “Alice's Edit button” has a scope in it. */
  if (span.length > 1 && g_str_has_suffix (span.at[0]->word, "'s") && is_titled (span.at[1]))
    g_clear_pointer (&name, g_free);
  if (span.length > 1 && cw_grammar_is ("region-of", cw_span_from (span, span.length - 1)) &&
      !is_titled (span.at[span.length - 1]))
    g_clear_pointer (&name, g_free);
  /* “The button” and “the blue button” name no button. */
  if (name != NULL &&
      (*name == '\0' || (cw_grammar_is ("nameless", span) && !is_titled (span.at[0]))))
    g_clear_pointer (&name, g_free);
  return name;
}

static char *
read_loose_name (CwReading *self, CwSpan span)
{
  if (span.length < 2 || span.length > MAX_NAME_WORDS || !is_harmless (span, 0, "not-in-name") ||
      cw_grammar_is ("nameless", span) || cw_grammar_is ("looks", cw_span_cut (span, 0, 1)))
    return NULL;
  for (guint i = 1; i < span.length; i++)
    if (!cw_grammar_is ("in-loose-name", cw_span_cut (span, i, i + 1)) &&
        !is_harmless (span, i, "not-in-name"))
      return NULL;
  return cw_reading_quote (self, span);
}

static char *
read_proper_name (CwReading *self, CwSpan span)
{
  return is_proper (self, span) ? read_name (self, span) : NULL;
}

/* A name with no word after it that only says what kind of thing it is, as in “Login form”. */
static char *
read_whole_name (CwReading *self, CwSpan span)
{
  CwSpan last = cw_span_from (span, span.length - 1);

  return span.length > 1 && !is_titled (last.at[0]) && cw_grammar_is ("part", last) &&
                 !cw_grammar_is ("label", span)
             ? NULL
             : read_proper_name (self, span);
}

/* A pattern for the name as whole words, so that “Bug 7” does not find “Bug 70”. */
static char *
read_name_pattern (CwReading *self, CwSpan span)
{
  g_autofree char *name = read_name (self, span);
  g_autoptr (GString) pattern = NULL;

  if (name == NULL || strstr (name, "${") != NULL)
    return g_steal_pointer (&name);
  pattern = g_string_new (g_ascii_isalnum (*name) ? "\\b" : "");
  for (const char *at = name; *at != '\0'; g_string_append_c (pattern, *at++))
    if (strchr ("\\^$.*+?()[]{}|/", *at) != NULL)
      g_string_append_c (pattern, '\\');
  return g_strconcat (pattern->str, g_ascii_isalnum (name[strlen (name) - 1]) ? "\\b" : "", NULL);
}

static char *
read_quoted_pattern (CwReading *self, CwSpan span)
{
  return cw_span_is_quote (span) ? read_name_pattern (self, span) : NULL;
}

static char *
read_common_name (CwReading *self, CwSpan span)
{
  return cw_grammar_is ("label", span) ? cw_reading_quote (self, span) : NULL;
}

static char *
read_item (CwReading *self, CwSpan span)
{
  return cw_grammar_is ("item", span) ? g_strdup (self->item) : NULL;
}

static char *
read_value (CwReading *self, CwSpan span)
{
  char *item = read_item (self, span);

  return item != NULL ? item : read_label (self, span);
}

static char *
read_proper (CwReading *self, CwSpan span)
{
  return is_proper (self, span) ? read_label (self, span) : read_item (self, span);
}

/* Text from the page, which may hold words such as “is” and “not”. */
static char *
read_sentence (CwReading *self, CwSpan span)
{
  if (!is_titled (span.at[0]) || span.length > MAX_VALUE_WORDS || self->elided != NULL)
    return NULL;
  for (guint i = 0; i < span.length; i++) {
    CwSpan rest = cw_span_from (span, i);

    if (span.at[i]->kind != CW_TOKEN_WORD || cw_grammar_starts_with ("not-in-sentence", rest) > 0 ||
        cw_grammar_starts_with ("trailer", rest) == rest.length)
      return NULL;
  }
  return cw_reading_quote (self, span);
}

/* Plainly a value and not a name. */
static char *
read_literal (CwReading *self, CwSpan span)
{
  gsize start = span.at[0]->start;

  while (start > 0 && self->prompt[start - 1] == ' ')
    start--;
  if (cw_span_is_quote (span) || (start > 0 && self->prompt[start - 1] == ':') ||
      (span.length == 1 && strpbrk (span.at[0]->text, "0123456789@$!#%*") != NULL))
    return read_label (self, span);
  return NULL;
}

static char *
read_token (CwReading *self, CwSpan span)
{
  return span.length == 1 ? read_label (self, span) : NULL;
}

/* A password may be any one word but those that hold a sentence together. */
static char *
read_secret (CwReading *self, CwSpan span)
{
  return span.length == 1 && !cw_grammar_is ("noun", span) ? read_token (self, span) : NULL;
}

/* One word that can be no step, no place and no noun, so must be a value. */
static char *
read_lone_word (CwReading *self, CwSpan span)
{
  g_autofree char *action = span.length == 1 ? cw_read_named_action (self, span) : NULL;
  g_autofree char *screen = span.length == 1 ? cw_read_exact_screen (self, span) : NULL;

  return action == NULL && screen == NULL && !cw_grammar_is ("verb", span) &&
                 !cw_grammar_is ("aim", span) && !cw_grammar_is ("secret", span) &&
                 !cw_grammar_is ("trailer", span)
             ? read_secret (self, span)
             : NULL;
}

/* “A kettle” can be searched for, but “a product” is left to the tester. */
static char *
read_thing (CwReading *self, CwSpan span)
{
  return cw_grammar_is ("placeholder", cw_span_from (span, span.length - 1))
             ? NULL
             : read_label (self, span);
}

static char *
read_path (CwReading *self, CwSpan span)
{
  return cw_span_is_quote (span) || strpbrk (span.at[0]->text, "./$") != NULL
             ? read_token (self, span)
             : NULL;
}

static char *
read_quote (CwReading *self, CwSpan span)
{
  return cw_span_is_quote (span) ? g_strdup (span.at[0]->text) : read_item (self, span);
}

static char *
read_outcome (CwReading *self, CwSpan span)
{
  return self->mood == CW_MOOD_EXPECTING ? read_quote (self, span) : NULL;
}

static char *
anchor (char *text, const char *before, const char *after)
{
  g_autofree char *owned = text;
  g_autofree char *escaped =
      text != NULL && strstr (text, "${") == NULL ? g_regex_escape_string (text, -1) : NULL;

  return escaped != NULL ? g_strconcat (before, escaped, after, NULL) : NULL;
}

static char *
read_beginning (CwReading *self, CwSpan span)
{
  return anchor (read_label (self, span), "^", "");
}

static char *
read_ending (CwReading *self, CwSpan span)
{
  return anchor (read_label (self, span), "", "$");
}

static char *
read_other_than (CwReading *self, CwSpan span)
{
  return anchor (read_proper (self, span), "^(?!", "$)");
}

static char *
read_path_ending (CwReading *self, CwSpan span)
{
  return *span.at[0]->text == '/' ? read_ending (self, span) : NULL;
}

static char *
read_whole_url (CwReading *self, CwSpan span)
{
  return strstr (span.at[0]->text, "://") != NULL ? read_token (self, span) : NULL;
}

static char *
read_it (CwReading *self, CwSpan span)
{
  char *item = read_item (self, span);

  return item != NULL || !cw_grammar_is ("it", span)
             ? item
             : g_strdup (cw_reading_recall (self, CW_REMARK_ELEMENT));
}

/* What was typed into is a field, even where the noun is left out. */
static char *
read_filled (CwReading *self, CwSpan span)
{
  g_autofree char *name =
      cw_plan_has_remark (self->plan, CW_REMARK_FIELD) ? read_name (self, span) : NULL;

  for (guint i = 0; name != NULL && i < self->plan->remarks->len; i++) {
    CwRemark *remark = self->plan->remarks->pdata[i];

    if (remark->kind == CW_REMARK_FIELD && g_ascii_strcasecmp (remark->text, name) == 0)
      return g_steal_pointer (&name);
  }
  return NULL;
}

static char *
read_known_field (CwReading *self, CwSpan span)
{
  return cw_grammar_is ("known-field", span) ? cw_reading_quote (self, span) : NULL;
}

static char *
read_usual_list (CwReading *self, CwSpan span)
{
  return cw_grammar_is ("usual-list", span) ? cw_reading_quote (self, span) : NULL;
}

static char *
read_email (CwReading *self, CwSpan span)
{
  return strchr (span.at[0]->text, '@') != NULL ? read_token (self, span) : NULL;
}

static char *
read_identifier (CwReading *self, CwSpan span)
{
  g_autofree char *name = read_token (self, span);

  return name != NULL && g_regex_match_simple ("^[A-Za-z_][\\w-]*$", name, 0, 0)
             ? g_steal_pointer (&name)
             : NULL;
}

/* Two or more values, as a JSON list. */
static char *
read_items (CwReading *self, CwSpan span)
{
  g_autoptr (CwValue) list = cw_value_new_list ();

  if (span.length == 1 && cw_token_is_reference (span.at[0]))
    return g_strdup (span.at[0]->text);
  for (guint from = 0, to = 0; from < span.length;
       from = to + cw_grammar_starts_with ("comma-and", cw_span_from (span, to))) {
    g_autofree char *item = NULL;

    for (to = from;
         to < span.length && cw_grammar_starts_with ("comma-and", cw_span_from (span, to)) == 0;)
      to++;
    if (to == from ||
        (to - from > 1 && cw_grammar_starts_with ("verb", cw_span_from (span, from)) > 0) ||
        (item = read_free (self, cw_span_cut (span, from, to), 3, "placing")) == NULL)
      return NULL;
    cw_value_append (list, cw_value_new_text (item));
    /* The member after “and” is the last. */
    if (from > 0 && g_str_equal (span.at[from - 1]->word, "and") && to < span.length)
      return NULL;
  }
  return cw_value_length (list) > 1 && span.at[span.length - 1]->kind <= CW_TOKEN_QUOTE
             ? cw_json_write (list, CW_JSON_COMPACT)
             : NULL;
}

static char *
read_words (CwReading *self, CwSpan span)
{
  return cw_reading_quote (self, span);
}

static const struct {
  const char *type;
  char *(*read) (CwReading *self, CwSpan span);
} types[] = {
  { "action", cw_read_named_action },
  { "beginning", read_beginning },
  { "check", cw_read_named_check },
  { "chord", cw_read_chord },
  { "claim", cw_read_claim },
  { "common-name", read_common_name },
  { "decimal", cw_read_decimal },
  { "denial", cw_read_denial },
  { "digits", cw_read_digits },
  { "duration", cw_read_duration },
  { "email", read_email },
  { "ending", read_ending },
  { "exact-screen", cw_read_exact_screen },
  { "filled", read_filled },
  { "identifier", read_identifier },
  { "it", read_it },
  { "items", read_items },
  { "known-field", read_known_field },
  { "label", read_label },
  { "literal", read_literal },
  { "locator", cw_read_locator },
  { "lone-word", read_lone_word },
  { "loose-name", read_loose_name },
  { "money", cw_read_money },
  { "multiplier", cw_read_multiplier },
  { "name", read_name },
  { "name-pattern", read_name_pattern },
  { "other-than", read_other_than },
  { "outcome", read_outcome },
  { "path", read_path },
  { "path-ending", read_path_ending },
  { "proper", read_proper },
  { "proper-name", read_proper_name },
  { "quote", read_quote },
  { "quoted-pattern", read_quoted_pattern },
  { "screen", cw_read_screen },
  { "secret", read_secret },
  { "sentence", read_sentence },
  { "sight", cw_read_named_sight },
  { "sight-target", cw_read_sight_target },
  { "thing", read_thing },
  { "titled-screen", cw_read_titled_screen },
  { "token", read_token },
  { "url", cw_read_url },
  { "usual-list", read_usual_list },
  { "value", read_value },
  { "whole-name", read_whole_name },
  { "whole-url", read_whole_url },
  { "words", read_words },
};

/* Whether a name from the prompt would be read as a locator's syntax, as “a >> b” would. */
static gboolean
looks_like_syntax (const CwMatch *match, const char *name, const char *value)
{
  return cw_span_is_quote (cw_match_get (match, name)) &&
         (g_str_equal (name, "name") || g_str_equal (name, "label")) &&
         g_regex_match_simple ("^[#.(/'\"]|^[\\w:-]+=| >> |^\\w*\\[", value, 0, 0);
}

static GString *
append_escaped (GString *out, const char *text)
{
  for (; *text != '\0'; g_string_append_c (out, *text++))
    if (*text == '"' || *text == '\\')
      g_string_append_c (out, '\\');
  return out;
}

/* The result of a phrase's rule is text in which $name stands for a capture. */
static gboolean
expand (CwReading *self, const CwMatch *match, gpointer result)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (const char *at = match->result; *at != '\0';) {
    gsize length = *at == '$' ? strspn (at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    g_autofree char *name = length > 0 ? g_strndup (at + 1, length) : NULL;
    g_autofree char *value = name != NULL ? cw_read_capture (self, match, name) : NULL;

    if (name == NULL)
      g_string_append_c (out, *at);
    else if (value == NULL)
      return FALSE;
    else if (at[length + 1] == '"')
      append_escaped (out, value);
    else if (at == match->result && looks_like_syntax (match, name, value))
      g_string_append_c (append_escaped (g_string_append_c (out, '"'), value), '"');
    else
      g_string_append (out, value);
    at += length + 1;
  }
  *(char **) result = g_strdup (out->str);
  return TRUE;
}

char *
cw_read_slot (CwReading *self, const char *type, CwSpan span)
{
  char *result = NULL;

  if (span.length == 0)
    return NULL;
  /* Reading a phrase costs far more than matching a word. */
  self->fuel -= 20 * span.length;
  if (cw_grammar_has_section (type)) {
    cw_reading_match (self, type, span, expand, &result);
    return result;
  }
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (types[i].type, type))
      return types[i].read (self, span);
  g_return_val_if_reached (NULL);
}

char *
cw_read_capture (CwReading *self, const CwMatch *match, const char *name)
{
  for (guint i = 0; i < match->n_captures; i++)
    if (g_str_equal (match->captures[i].name, name))
      return cw_read_slot (self, match->captures[i].type, match->captures[i].span);
  return NULL;
}
