#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The in-page script, for a driver to run in each document, apart from the page's own scripts if
 * it can. It defines the global `casewright`. */
char *cw_script_dup_source (void);

/* What must run among the page's own scripts, and before them, for sound to be heard. */
char *cw_script_dup_audio_tap (void);

G_END_DECLS
