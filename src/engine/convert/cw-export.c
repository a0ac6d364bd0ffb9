#include "config.h"

#include "convert/cw-export.h"

#include "model/cw-error.h"
#include "report/cw-graph-svg.h"

#include <glib/gi18n-lib.h>

char *
cw_export (CwCase *test, const char *format, GFile *file, GFile *output, GPtrArray *losses,
           GError **error)
{
  if (g_str_equal (format, "playwright"))
    return cw_export_playwright (test, file, output, losses);
  if (g_str_equal (format, "svg"))
    return cw_graph_to_svg (test, NULL);
  if (g_str_equal (format, "dot"))
    return cw_export_dot (test);
  cw_refuse (error, _ ("There is no format “%s”. The formats are playwright, svg and dot"), format);
  return NULL;
}
