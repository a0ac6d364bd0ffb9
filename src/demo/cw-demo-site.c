#include "cw-demo-site.h"

#include "cw-demo.h"

static const char *
find_value (GPtrArray *pairs, const char *name, gsize length)
{
  for (guint i = 0; i + 1 < pairs->len; i += 2) {
    const char *candidate = pairs->pdata[i];
    if (strlen (candidate) == length && strncmp (candidate, name, length) == 0)
      return pairs->pdata[i + 1];
  }
  return NULL;
}

/* Returns the text after the placeholder at @start. */
static const char *
fill_placeholder (GString *html, const char *start, GPtrArray *pairs)
{
  gsize braces = strspn (start, "{");
  const char *name = start + braces;
  gsize length = strcspn (name, "}");
  const char *value = find_value (pairs, name, length);
  g_autofree char *valid = g_utf8_make_valid (value != NULL ? value : "", -1);
  g_autofree char *escaped = braces == 2 ? g_markup_escape_text (valid, -1) : NULL;

  g_string_append (html, escaped != NULL ? escaped : valid);
  return name + length + strspn (name + length, "}");
}

void
cw_demo_fill (GString *html, const char *path, ...)
{
  g_autofree char *resource = g_strconcat (CW_DEMO_RESOURCES, path, NULL);
  g_autoptr (GBytes) template = g_resources_lookup_data (resource, 0, NULL);
  g_autoptr (GPtrArray) pairs = g_ptr_array_new ();
  const char *text, *placeholder;
  va_list args;

  g_return_if_fail (template != NULL);

  va_start (args, path);
  for (char *name; (name = va_arg (args, char *)) != NULL;) {
    g_ptr_array_add (pairs, name);
    g_ptr_array_add (pairs, va_arg (args, char *));
  }
  va_end (args);

  text = g_bytes_get_data (template, NULL);
  while ((placeholder = strstr (text, "{{")) != NULL) {
    g_string_append_len (html, text, placeholder - text);
    text = fill_placeholder (html, placeholder, pairs);
  }
  g_string_append (html, text);
}

void
cw_demo_reply (SoupServerMessage *message, guint status, const GString *html)
{
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Cache-Control",
                                "no-store");
  soup_server_message_set_status (message, status, NULL);
  soup_server_message_set_response (message, "text/html; charset=utf-8", SOUP_MEMORY_COPY,
                                    html->str, html->len);
}
