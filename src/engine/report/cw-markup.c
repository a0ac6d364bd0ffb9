#include "report/cw-markup.h"

#include <gio/gio.h>

typedef struct {
  GString *out;
  CwValue *root;
} Page;

static void render_file (Page *page, const char *name, CwValue *scope);

/* XML has no way at all to write most control characters, so they are shown as escapes. */
static void
append_escaped (GString *out, CwValue *value)
{
  g_autofree char *text = cw_value_to_display (value);

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);

    if (c < 0x80 && strchr ("&<>\"'", (int) c) != NULL)
      g_string_append_printf (out, "&#%u;", c);
    else if ((g_unichar_iscntrl (c) && c != '\n' && c != '\t') || c == 0xfffe || c == 0xffff)
      g_string_append_printf (out, "\\u%04x", c);
    else
      g_string_append_unichar (out, c);
  }
}

static CwValue *
look_up (Page *page, CwValue *scope, const char *path)
{
  if (g_str_equal (path, "."))
    return scope;
  return *path == '@' ? cw_value_lookup (page->root, path + 1) : cw_value_lookup (scope, path);
}

static gboolean
is_filled (CwValue *value)
{
  return cw_value_boolean (value) || cw_value_length (value) > 0 || cw_value_number (value) != 0 ||
         g_strcmp0 (cw_value_text (value), "") > 0;
}

static void render (Page *page, const char *text, const char *end, CwValue *scope);

/* Returns what follows the section. A section holds none of its own name. */
static const char *
render_section (Page *page, const char *tag, const char *body, CwValue *scope)
{
  g_autofree char *closer = g_strconcat ("{{/", tag + 1, "}}", NULL);
  const char *end = strstr (body, closer);
  CwValue *value = look_up (page, scope, tag + 1);

  g_assert (end != NULL);
  if (*tag == '#' && cw_value_kind (value) == CW_VALUE_LIST) {
    for (guint i = 0; i < cw_value_length (value); i++)
      render (page, body, end, cw_value_at (value, i));
  } else if (is_filled (value) == (*tag == '#')) {
    render (page, body, end,
            *tag == '#' && cw_value_kind (value) == CW_VALUE_OBJECT ? value : scope);
  }
  return end + strlen (closer);
}

static void
render (Page *page, const char *text, const char *end, CwValue *scope)
{
  for (const char *open; (open = g_strstr_len (text, end - text, "{{")) != NULL;) {
    const char *close = strstr (open, "}}");
    g_autofree char *tag = g_strndup (open + 2, close - open - 2);

    g_string_append_len (page->out, text, open - text);
    text = close + 2;
    if (*tag == '#' || *tag == '^')
      text = render_section (page, tag, text, scope);
    else if (*tag == '>')
      render_file (page, tag + 1, scope);
    else if (*tag == '&')
      g_string_append (page->out, cw_value_text (look_up (page, scope, tag + 1)));
    else
      append_escaped (page->out, look_up (page, scope, tag));
  }
  g_string_append_len (page->out, text, end - text);
}

static void
render_file (Page *page, const char *name, CwValue *scope)
{
  g_autofree char *path =
      g_strconcat ("/io/github/casewright/Casewright/report/templates/", name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
  const char *text = g_bytes_get_data (bytes, NULL);

  render (page, text, text + g_bytes_get_size (bytes), scope);
}

char *
cw_markup_render (const char *name, CwValue *data)
{
  Page page = { g_string_new (NULL), data };

  render_file (&page, name, data);
  return g_string_free (page.out, FALSE);
}
