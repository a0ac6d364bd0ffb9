/* Knowing a secret again in whatever a page says, and masking it. */

#include "device/cw-page-private.h"

#define SHORTEST_BARE_SECRET 4

/* A page may echo a secret with its spaces folded, and an address or JSON may escape any part. */
static char *
build_secret_pattern (const char *secret)
{
  GString *pattern = g_string_new (NULL);

  for (const char *at = secret; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    if (g_unichar_isspace (character)) {
      if (!g_str_has_suffix (pattern->str, ")+"))
        g_string_append (pattern, "(?:[\\s+]|%20|%0[9AD]|%C2%A0|\\\\[nrt])+");
      continue;
    }
    g_string_append_printf (pattern, "(?:%s\\x{%x}|", g_ascii_ispunct (*at) ? "\\\\?" : "",
                            character);
    for (const char *byte = at; byte < g_utf8_next_char (at); byte++)
      g_string_append_printf (pattern, "%%%02X", (guchar) *byte);
    g_string_append_c (pattern, ')');
  }
  return g_string_free (pattern, FALSE);
}

/* A pattern has a size limit, so a long secret, such as a key, is masked piece by piece. */
static void
add_secret_text (CwPage *self, const char *text)
{
  for (glong left = g_utf8_strlen (text, -1); left > 0;) {
    glong length = left > 200 ? 100 : left;
    g_autofree char *piece = g_utf8_substring (text, 0, length);
    g_autofree char *pattern = build_secret_pattern (piece);
    guint place = 0;

    text += strlen (piece);
    left -= length;
    while (place < self->secrets->len &&
           strlen (g_regex_get_pattern (self->secrets->pdata[place])) > strlen (pattern))
      place++;
    if (place == self->secrets->len ||
        !g_str_equal (g_regex_get_pattern (self->secrets->pdata[place]), pattern))
      g_ptr_array_insert (self->secrets, (int) place,
                          g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL));
  }
}

/* A name in a locator loses the signs at its ends, and what is left would give the secret away. */
static void
add_bare_secret (CwPage *self, const char *text)
{
  g_autoptr (GRegex) signs = g_regex_new ("^[^\\pL\\pN]+|[^\\pL\\pN]+$", 0, 0, NULL);
  g_autofree char *bare = g_regex_replace_literal (signs, text, -1, 0, "", 0, NULL);

  if (bare != NULL && g_utf8_strlen (bare, -1) >= SHORTEST_BARE_SECRET)
    add_secret_text (self, bare);
}

void
cw_page_add_secret (CwPage *self, CwValue *value)
{
  CwValueKind kind = cw_value_kind (value);

  if (!cw_value_is_secret (value))
    return;
  for (guint i = 0; i < cw_value_length (value); i++)
    cw_page_add_secret (self, cw_value_at (value, i));
  if (kind == CW_VALUE_TEXT || kind == CW_VALUE_NUMBER) {
    g_autofree char *text = cw_value_to_text (value);

    add_secret_text (self, g_strstrip (text));
    add_bare_secret (self, text);
  }
}

/* It masks before it shortens, or half a secret could be left. */
char *
cw_page_mask (CwPage *self, const char *text, glong max_length)
{
  g_autofree char *masked = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_autofree char *start = NULL;

  for (guint i = 0; i < self->secrets->len; i++) {
    g_autofree char *before = masked;

    masked =
        g_regex_replace_literal (self->secrets->pdata[i], before, -1, 0, CW_SECRET_MASK, 0, NULL);
    if (masked == NULL)
      masked = g_strdup (CW_SECRET_MASK);
  }
  if (g_utf8_strlen (masked, -1) <= max_length)
    return g_steal_pointer (&masked);
  start = g_utf8_substring (masked, 0, max_length);
  return g_strconcat (start, "…", NULL);
}

gboolean
cw_page_holds_secret (CwPage *self, CwValue *value)
{
  g_autofree char *text = self->secrets->len > 0 ? cw_value_to_text (value) : NULL;

  for (guint i = 0; i < self->secrets->len; i++) {
    if (g_regex_match (self->secrets->pdata[i], text, 0, NULL))
      return TRUE;
  }
  return FALSE;
}
