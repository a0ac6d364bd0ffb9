#pragma once

#include "editor/cw-editor.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Offers, in a popover on @anchor, the interface maps that the editor's test could use. After a
 * choice, @then takes the keyboard. */
void cw_pick_interface (CwEditor *editor, GtkWidget *anchor, GtkWidget *then);

G_END_DECLS
