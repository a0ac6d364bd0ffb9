#pragma once

#include "generate/cw-generation.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Asks what each CwAmbiguity means. Unless that is cancelled, @func gets an object from phrase to
 * name, and @parent. */
typedef void (*CwClarifiedFunc) (CwValue *choices, gpointer parent);
void cw_clarify (GtkWidget *parent, GPtrArray *ambiguities, CwClarifiedFunc func);

G_END_DECLS
