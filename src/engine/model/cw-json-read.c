/* json-glib parses, after a pass over the tokens that keeps from it what it gets wrong: deep
 * nesting overflows its stack, a long integer wraps, a lone surrogate spoils the whole text,
 * \u0000 cuts a string short, and it accepts comments and other things that are not JSON. */

#include "config.h"

#include "model/cw-error.h"
#include "model/cw-json.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#define MESSAGE_NESTING 1000

typedef struct {
  const char *at;
  const char *end;
  GString *clean;
  gboolean from_program;
  guint line;
  guint depth;
  gsize n_keys;
  char previous; /* the first character of the last token */
} Scan;

static gboolean
is_one_of (char character, const char *set)
{
  return character != '\0' && strchr (set, character) != NULL;
}

static gboolean
refuse_at (guint line, const char *reason, GError **error)
{
  return cw_refuse (error, _ ("Not valid JSON at line %u: %s"), line, reason);
}

static void
keep (Scan *scan, gsize length)
{
  g_string_append_len (scan->clean, scan->at, (gssize) length);
  scan->at += length;
}

static gboolean
looking_at (Scan *scan, const char *text)
{
  return (gsize) (scan->end - scan->at) >= strlen (text) &&
         memcmp (scan->at, text, strlen (text)) == 0;
}

/* The code unit of a \uXXXX at @at, or -1. */
static int
read_code_unit (const char *at, const char *end)
{
  int unit = 0;

  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (at[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value (at[i]);
  }
  return unit;
}

static gboolean
scan_escape (Scan *scan, GError **error)
{
  int unit = read_code_unit (scan->at, scan->end);
  int next = unit >= 0 ? read_code_unit (scan->at + 6, scan->end) : -1;

  if (unit < 0) {
    if (scan->end - scan->at < 2 || !is_one_of (scan->at[1], "\"\\/bfnrt"))
      return refuse_at (scan->line, _ ("a backslash in text must be written \\\\"), error);
    keep (scan, 2);
  } else if (unit >= 0xD800 && unit < 0xDC00 && next >= 0xDC00 && next < 0xE000) {
    g_string_append_unichar (scan->clean, 0x10000 + ((unit - 0xD800) << 10) + (next - 0xDC00));
    scan->at += 12;
  } else if (unit != 0 && (unit < 0xD800 || unit >= 0xE000)) {
    keep (scan, 6);
  } else if (scan->from_program) {
    g_string_append_unichar (scan->clean, 0xFFFD);
    scan->at += 6;
  } else {
    return refuse_at (scan->line, _ ("text holds \\u0000 or half of a surrogate pair"), error);
  }
  return TRUE;
}

static gboolean
scan_string (Scan *scan, GError **error)
{
  keep (scan, 1);
  for (;;) {
    const char *p = scan->at;

    while (p < scan->end && *p != '"' && *p != '\\' && (guchar) *p >= ' ')
      p++;
    keep (scan, p - scan->at);

    if (p == scan->end || *p == '\n' || *p == '\r')
      return refuse_at (scan->line, _ ("a closing quotation mark is missing"), error);
    if (*p == '"')
      break;
    if (*p != '\\')
      return refuse_at (scan->line, _ ("text holds a tab or another control character"), error);
    if (!scan_escape (scan, error))
      return FALSE;
  }
  keep (scan, 1);
  return TRUE;
}

/* Integers that fit pass as they are; every other number goes in the one form that json-glib
 * reads exactly. */
static gboolean
scan_number (Scan *scan, GError **error)
{
  const char *start = scan->at;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *token = NULL;
  gint64 integer;
  double real;
  char *rest;

  while (scan->at < scan->end && (g_ascii_isdigit (*scan->at) || is_one_of (*scan->at, "+-.eE")))
    scan->at++;
  token = g_strndup (start, scan->at - start);

  if (g_ascii_string_to_signed (token, 10, -G_MAXINT64, G_MAXINT64, &integer, NULL)) {
    g_string_append_printf (scan->clean, "%" G_GINT64_FORMAT, integer);
    return TRUE;
  }
  real = g_ascii_strtod (token, &rest);
  if (*rest != '\0' || !isfinite (real))
    return refuse_at (scan->line, _ ("a number is malformed or too large"), error);
  g_string_append (scan->clean, g_ascii_formatd (buffer, sizeof buffer, "%.17e", real));
  return TRUE;
}

static gboolean
scan_word (Scan *scan, GError **error)
{
  static const char *const words[] = { "true", "false", "null" };
  g_autofree char *found = NULL;
  g_autofree char *reason = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (looking_at (scan, words[i])) {
      keep (scan, strlen (words[i]));
      return TRUE;
    }
  }
  if (looking_at (scan, "<<<<<<<"))
    return refuse_at (scan->line, _ ("it holds an unresolved merge conflict"), error);
  if (looking_at (scan, "//") || looking_at (scan, "/*"))
    return refuse_at (scan->line, _ ("comments are not allowed"), error);

  found = g_utf8_substring (scan->at, 0, 1);
  if (g_unichar_isgraph (g_utf8_get_char (found)))
    reason = g_strdup_printf (_ ("unexpected “%s”; text needs straight double quotes"), found);
  else
    reason = g_strdup_printf (_ ("unexpected invisible character U+%04X"), g_utf8_get_char (found));
  return refuse_at (scan->line, reason, error);
}

static gboolean
scan_punctuation (Scan *scan, GError **error)
{
  guint limit = scan->from_program ? MESSAGE_NESTING : CW_MAX_NESTING;
  char mark = *scan->at;

  if ((mark == '{' || mark == '[') && ++scan->depth > limit) {
    g_set_error (error, CW_INPUT_ERROR, CW_INPUT_ERROR_TOO_LARGE,
                 _ ("Nested more than %u levels deep at line %u"), limit, scan->line);
    return FALSE;
  }
  if (mark == '}' || mark == ']') {
    if (scan->previous == ',')
      return refuse_at (scan->line, _ ("a comma stands before a closing bracket"), error);
    if (scan->depth-- == 0)
      return refuse_at (scan->line, _ ("a bracket closes that was never opened"), error);
  }
  scan->n_keys += mark == ':';
  keep (scan, 1);
  return TRUE;
}

static gboolean
scan_token (Scan *scan, GError **error)
{
  char first = *scan->at;
  gboolean starts_value = !is_one_of (first, "}]:,");
  gboolean after_value = scan->previous != '\0' && !is_one_of (scan->previous, "{[:,");
  gboolean ok;

  if (scan->depth == 0 && scan->previous != '\0')
    return refuse_at (scan->line, _ ("there is more after the end"), error);

  if (first == '"')
    ok = scan_string (scan, error);
  else if (first == '-' || g_ascii_isdigit (first))
    ok = scan_number (scan, error);
  else if (is_one_of (first, "{}[]:,"))
    ok = scan_punctuation (scan, error);
  else
    ok = scan_word (scan, error);

  scan->previous = first;
  if (ok && starts_value && after_value)
    return refuse_at (scan->line, _ ("a comma or a colon is missing"), error);
  return ok;
}

static gboolean
scan_all (Scan *scan, GError **error)
{
  while (scan->at < scan->end) {
    if (!is_one_of (*scan->at, " \t\r\n")) {
      if (!scan_token (scan, error))
        return FALSE;
    } else if (*scan->at++ == '\n') {
      g_string_append_c (scan->clean, '\n');
      scan->line++;
    }
  }
  if (scan->previous == '\0')
    return cw_refuse (error, _ ("It is empty"));
  if (scan->depth > 0)
    return refuse_at (scan->line, _ ("it ends before all brackets are closed"), error);
  return TRUE;
}

static CwValue *
convert_scalar (JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  if (type == G_TYPE_STRING)
    return cw_value_new_text (json_node_get_string (node));
  if (type == G_TYPE_BOOLEAN)
    return cw_value_new_boolean (json_node_get_boolean (node));
  if (type == G_TYPE_INT64)
    return cw_value_new_int (json_node_get_int (node));
  if (type == G_TYPE_DOUBLE)
    return cw_value_new_number (json_node_get_double (node));
  return cw_value_new_null ();
}

static CwValue *
convert (JsonNode *node, gsize *n_keys)
{
  CwValue *value;

  if (JSON_NODE_HOLDS_ARRAY (node)) {
    JsonArray *array = json_node_get_array (node);

    value = cw_value_new_list ();
    for (guint i = 0; i < json_array_get_length (array); i++)
      cw_value_append (value, convert (json_array_get_element (array, i), n_keys));
  } else if (JSON_NODE_HOLDS_OBJECT (node)) {
    g_autoptr (GList) keys = json_object_get_members (json_node_get_object (node));

    value = cw_value_new_object ();
    for (GList *key = keys; key != NULL; key = key->next, ++*n_keys)
      cw_value_set (
          value, key->data,
          convert (json_object_get_member (json_node_get_object (node), key->data), n_keys));
  } else {
    value = convert_scalar (node);
  }
  return value;
}

typedef struct {
  GArray *sizes; /* of each object that is open */
  GError *error;
} RepeatSearch;

static void
on_object_start (JsonParser *parser, RepeatSearch *search)
{
  g_array_set_size (search->sizes, search->sizes->len + 1);
}

static void
on_object_end (JsonParser *parser, JsonObject *object, RepeatSearch *search)
{
  g_array_set_size (search->sizes, search->sizes->len - 1);
}

static void
on_object_member (JsonParser *parser, JsonObject *object, const char *key, RepeatSearch *search)
{
  guint *size = &g_array_index (search->sizes, guint, search->sizes->len - 1);

  if (*size == json_object_get_size (object) && search->error == NULL)
    cw_refuse (&search->error, _ ("The key “%s” is given twice, at line %u"), key,
               json_parser_get_current_line (parser));
  *size = json_object_get_size (object);
}

/* Signals slow the parser down, so it is asked which key repeats only once we know that one does.
 */
static GError *
find_repeated_key (GString *text)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GArray) sizes = g_array_new (FALSE, TRUE, sizeof (guint));
  RepeatSearch search = { sizes, NULL };

  g_signal_connect (parser, "object-start", G_CALLBACK (on_object_start), &search);
  g_signal_connect (parser, "object-end", G_CALLBACK (on_object_end), &search);
  g_signal_connect (parser, "object-member", G_CALLBACK (on_object_member), &search);
  json_parser_load_from_data (parser, text->str, (gssize) text->len, NULL);
  if (search.error == NULL)
    cw_refuse (&search.error, _ ("Not valid JSON: a colon stands where none belongs"));
  return search.error;
}

static void
on_parse_error (JsonParser *parser, gpointer unused, guint *line)
{
  *line = json_parser_get_current_line (parser);
}

static CwValue *
parse (const char *text, gssize length, gboolean from_program, GError **error)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  g_autoptr (GString) clean = g_string_sized_new (size);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (CwValue) value = NULL;
  Scan scan = { text, text + size, clean, from_program, .line = 1 };
  gsize n_keys = 0;

  if (!scan_all (&scan, error))
    return NULL;

  g_signal_connect (parser, "error", G_CALLBACK (on_parse_error), &scan.line);
  if (!json_parser_load_from_data (parser, clean->str, (gssize) clean->len, NULL) ||
      json_parser_get_root (parser) == NULL) {
    refuse_at (scan.line, _ ("a key, a value or a bracket is missing or out of place"), error);
    return NULL;
  }

  value = convert (json_parser_get_root (parser), &n_keys);
  if (n_keys != scan.n_keys && !from_program) {
    g_propagate_error (error, find_repeated_key (clean));
    return NULL;
  }
  return g_steal_pointer (&value);
}

CwValue *
cw_json_parse (const char *text, gssize length, GError **error)
{
  if (!g_utf8_validate (text, length, NULL)) {
    cw_refuse (error, _ ("It is not UTF-8 text"));
    return NULL;
  }
  return parse (text, length, FALSE, error);
}

CwValue *
cw_json_parse_message (const char *text, gssize length, GError **error)
{
  g_autofree char *repaired = NULL;

  if (g_utf8_validate (text, length, NULL))
    return parse (text, length, TRUE, error);
  repaired = g_utf8_make_valid (text, length);
  return parse (repaired, -1, TRUE, error);
}
