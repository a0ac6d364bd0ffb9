#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A test may use the files in its project folder. Any other needs the user's consent. */

/* The nearest folder above @file that holds casewright.json or .git; otherwise @fallback if @file
 * is inside that, and otherwise the file's own. Neither the home folder nor the root is taken for
 * a project unless the file lies directly in it. @fallback may be NULL. */
GFile *cw_project_find (GFile *file, GFile *fallback);

/* Whether @file is inside @project once links are followed. @project may be NULL. */
gboolean cw_project_contains (GFile *project, GFile *file);

G_END_DECLS
