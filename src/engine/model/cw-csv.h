#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  guint number; /* as a spreadsheet would show it, from 1 */
  GStrv cells;  /* without the empty ones at its end, so there is at least one */
} CwCsvRow;

/* An array of the CwCsvRow that are not blank, at most @limit unless that is 0. Lines end in any
 * way. With @trims, spaces around a cell are not part of it. Fails in CW_INPUT_ERROR, naming the
 * row. */
GArray *cw_csv_parse (const char *text, char separator, gboolean trims, guint limit,
                      GError **error);

G_END_DECLS
