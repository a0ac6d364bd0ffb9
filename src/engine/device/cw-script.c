#include "device/cw-script.h"

#include <gio/gio.h>

/* The files share one scope, and run in the order given. */
static char *
bundle (const char *const *names)
{
  GString *source = g_string_new ("(() => {'use strict';\n");

  for (; *names != NULL; names++) {
    g_autofree char *path = g_strdup_printf ("/io/github/casewright/script/%s.js", *names);
    g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

    g_string_append (source, g_bytes_get_data (bytes, NULL));
  }
  g_string_append (source, "})();");
  return g_string_free (source, FALSE);
}

char *
cw_script_dup_source (void)
{
  static const char *const names[] = { "dom",     "sight",  "aria",   "selectors",
                                       "names",   "locate", "timing", "pointer",
                                       "actions", "checks", "media",  "durable",
                                       "survey",  "veil",   "main",   NULL };

  return bundle (names);
}

char *
cw_script_dup_audio_tap (void)
{
  return bundle ((const char *const[]){ "audio-tap", NULL });
}
