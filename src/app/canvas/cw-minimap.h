#pragma once

#include "canvas/cw-canvas.h"

G_BEGIN_DECLS

/* The whole of a canvas in small, to see and to choose where the view is. It shows only while
 * some of the graph is out of view, and there is room. */
#define CW_TYPE_MINIMAP (cw_minimap_get_type ())
G_DECLARE_FINAL_TYPE (CwMinimap, cw_minimap, CW, MINIMAP, GtkWidget)

GtkWidget *cw_minimap_new (CwCanvas *canvas);

G_END_DECLS
