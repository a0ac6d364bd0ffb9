#include "config.h"

#include "model/cw-csv.h"

#include "model/cw-error.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *at;
  char stops[4]; /* the separator, and the ends of a line */
  gboolean trims;
  guint row;
} Parser;

static void
row_clear (gpointer row)
{
  g_strfreev (((CwCsvRow *) row)->cells);
}

static gboolean
skip_line_end (Parser *parser)
{
  const char *start = parser->at;

  parser->at += *parser->at == '\r';
  parser->at += *parser->at == '\n';
  return parser->at > start;
}

static char *
read_quoted (Parser *parser, GError **error)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  for (parser->at++; parser->at[0] != '"' || parser->at[1] == '"';) {
    if (*parser->at == '\0') {
      cw_refuse (error, _ ("Row %u opens a quotation mark that is never closed"), parser->row);
      return NULL;
    }
    if (skip_line_end (parser)) {
      g_string_append_c (cell, '\n');
      continue;
    }
    g_string_append_c (cell, *parser->at);
    parser->at += *parser->at == '"' ? 2 : 1;
  }
  parser->at++;
  parser->at += strspn (parser->at, " ");
  if (strcspn (parser->at, parser->stops) == 0)
    return g_string_free (g_steal_pointer (&cell), FALSE);
  cw_refuse (
      error,
      _ ("Row %u has text after a closing quotation mark. Inside quotes, write the mark twice"),
      parser->row);
  return NULL;
}

static char *
read_cell (Parser *parser, GError **error)
{
  const char *start = parser->at + (parser->trims ? strspn (parser->at, " ") : 0);
  char *cell;

  parser->at = start;
  if (*start == '"')
    return read_quoted (parser, error);
  parser->at += strcspn (start, parser->stops);
  cell = g_strndup (start, parser->at - start);
  return parser->trims ? g_strchomp (cell) : cell;
}

static GPtrArray *
read_row (Parser *parser, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean is_blank = TRUE;
  guint used = 0;

  for (;; parser->at++) {
    char *cell = read_cell (parser, error);

    if (cell == NULL)
      return NULL;
    g_ptr_array_add (cells, cell);
    used = *cell != '\0' ? cells->len : used;
    is_blank &= cell[strspn (cell, " \t")] == '\0';
    if (*parser->at != parser->stops[0])
      break;
  }
  skip_line_end (parser);
  g_ptr_array_set_size (cells, is_blank ? 0 : (int) used);
  return g_steal_pointer (&cells);
}

GArray *
cw_csv_parse (const char *text, char separator, gboolean trims, guint limit, GError **error)
{
  Parser parser = { text, { separator, '\r', '\n' }, trims, 1 };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CwCsvRow));

  g_array_set_clear_func (rows, row_clear);
  for (; *parser.at != '\0' && (limit == 0 || rows->len < limit); parser.row++) {
    g_autoptr (GPtrArray) cells = read_row (&parser, error);
    CwCsvRow row = { parser.row };

    if (cells == NULL)
      return NULL;
    if (cells->len == 0)
      continue;
    row.cells = (GStrv) g_ptr_array_free (g_steal_pointer (&cells), FALSE);
    g_array_append_val (rows, row);
  }
  return g_steal_pointer (&rows);
}
