/* Reads a number as pages write it. A wrong guess would pass a wrong price, so whatever can be read
 * in two ways is refused. */

#include "config.h"

#include "run/values/cw-filters.h"

#include "run/values/cw-fault.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Digits and the marks between them. A space is a mark only before a group of three. */
#define NUMBER "(?:(?<![\\w.,])[.,])?\\d+(?:[.,'’]\\d+|[ \\x{a0}\\x{2009}\\x{202f}]\\d{3}(?!\\d))*"
/* A dash after a word, or with a space before the digits, only separates. */
#define ENDS_IN_MINUS "(?<!\\w)[-−–](?:(?:[A-Z]{0,3}\\p{Sc}|[A-Z]{3})\\s?)?$"
#define ENDS_IN_ENGLISH_CURRENCY "(?<!R)[$£¥₹]$"
#define ABBREVIATION "^(?:[kKMB]|bn|\\s?(?:thousand|million|billion))\\b"
#define IN_DEBT "\\(\\s*(?:\\p{Sc}\\s?#|#\\s?\\p{Sc})\\s*\\)"

static gboolean
has (const char *text, const char *pattern)
{
  return g_regex_match_simple (pattern, text, 0, 0);
}

/* The number with ASCII digits, and a space for each mark that can only group them. */
static char *
simplify (const char *number)
{
  GString *simple = g_string_new (NULL);

  for (const char *p = number; *p != '\0'; p = g_utf8_next_char (p)) {
    int digit = g_unichar_digit_value (g_utf8_get_char (p));

    g_string_append_c (simple, digit >= 0 ? '0' + digit : *p == '.' || *p == ',' ? *p : ' ');
  }
  return g_string_free (simple, FALSE);
}

/* Whether the digits are rightly grouped if @mark is the decimal one, and what they then say. */
static gboolean
read_with (const char *simple, char mark, double *number)
{
  g_autofree char *pattern = g_strdup_printf (
      "^(?:\\d*|[1-9]\\d{0,2}([ %c])(?:(?:\\d{3}\\1)*|(?:\\d{2}\\1)*)\\d{3})(?:[%c]\\d+)?$",
      mark == '.' ? ',' : '.', mark);
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *p = simple; *p != '\0'; p++)
    if (g_ascii_isdigit (*p) || *p == mark)
      g_string_append_c (plain, *p == mark ? '.' : *p);
  *number = g_ascii_strtod (plain->str, NULL);
  return isfinite (*number) && has (simple, pattern);
}

/* These give NULL, or else why not, as a format that takes the text. */

static const char *
read_digits (const char *digits, const char *before, const char *decimal_mark, double *number)
{
  g_autofree char *simple = simplify (digits);
  double with_point, with_comma;
  gboolean point = g_strcmp0 (decimal_mark, ",") != 0 && read_with (simple, '.', &with_point);
  gboolean comma = g_strcmp0 (decimal_mark, ".") != 0 && read_with (simple, ',', &with_comma);

  if (!point && !comma)
    return _ ("The digits in “%s” do not form a number");
  *number = point ? with_point : with_comma;
  if (!point || !comma || with_point == with_comma)
    return NULL;
  if (strchr (simple, ',') != NULL && has (before, ENDS_IN_ENGLISH_CURRENCY))
    return NULL;
  return _ (
      "The mark in “%s” may set off thousands or decimals. Name the decimal mark, as in | number \".\"");
}

static const char *
read_text (const char *text, const char *decimal_mark, double *number)
{
  g_autoptr (GRegex) regex = g_regex_new (NUMBER, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *digits = NULL;
  g_autofree char *before = NULL;
  g_autofree char *around = NULL;
  const char *problem;
  int start, end;

  if (!g_regex_match (regex, text, 0, &match))
    return _ ("There is no number in “%s”");
  g_match_info_fetch_pos (match, 0, &start, &end);
  if (g_match_info_next (match, NULL))
    return _ ("There are several numbers in “%s”. Pick one first, with the regex filter");

  digits = g_strndup (text + start, end - start);
  before = g_strndup (text, start);
  around = g_strconcat (before, "#", text + end, NULL);
  if (has (text + end, ABBREVIATION) || has (around, IN_DEBT))
    return _ (
        "The text around the number in “%s” may change its value. Pick the digits first, with the regex filter");
  problem = read_digits (digits, before, decimal_mark, number);
  if (problem == NULL && has (before, ENDS_IN_MINUS))
    *number = -*number;
  return problem;
}

CwValue *
cw_read_number (CwValue *text, const char *decimal_mark, GError **error)
{
  g_autofree char *quoted = NULL;
  const char *problem;
  double number = 0;

  problem = read_text (cw_value_text (text), decimal_mark, &number);
  if (problem == NULL)
    return cw_value_new_number (number);
  quoted = cw_quote (text);
  cw_fault (error, CW_STEP_ERROR_INVALID, problem, quoted);
  return NULL;
}
