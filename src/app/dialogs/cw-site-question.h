#pragma once

#include "editor/cw-editor.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* If nothing in the test says which site it is about, asks for an address over @parent's window,
 * and makes the test open that. Gives the dialog, whose response is then "yes", or else NULL. */
AdwMessageDialog *cw_ask_site (CwEditor *editor, GtkWidget *parent);

G_END_DECLS
