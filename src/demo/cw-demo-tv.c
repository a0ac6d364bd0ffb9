#include "cw-demo-site.h"

/* The television is one page, whose script shows the screen that the path names. */
void
cw_demo_serve_tv (SoupServerMessage *message, const char *path, GHashTable *query)
{
  static const char *const screens[] = { "/", "/live", "/radio", "/guide", "/settings", NULL };
  g_autoptr (GString) html = g_string_new (NULL);

  cw_demo_fill (html, "tv/index.html", NULL);
  cw_demo_reply (message, g_strv_contains (screens, path) ? SOUP_STATUS_OK : SOUP_STATUS_NOT_FOUND,
                 html);
}
