#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* From now on, names the controls inside GTK's and libadwaita's own widgets that some of the
 * supported versions leave nameless. */
void cw_toolkit_names_install (void);

G_END_DECLS
