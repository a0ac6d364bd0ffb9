#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The address of a site that @entry holds. As in a browser, the scheme may be left out. */
char *cw_address_dup_typed (GtkEditable *entry);

G_END_DECLS
