#pragma once

#include "editor/cw-editor.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Asks for a name over @parent's window, and moves the selection into a new test beside this one.
 */
void cw_ask_extract (CwEditor *editor, GtkWidget *parent);

G_END_DECLS
