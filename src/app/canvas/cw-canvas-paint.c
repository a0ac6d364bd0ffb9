/* What the canvas draws by itself, edges aside: the grid, plain nodes, ports and the band. */

#include "canvas/cw-canvas-private.h"

#include "widgets/cw-ui.h"

#include <math.h>

#define GRID_STEP 24
#define PORT_RADIUS 5.f
#define TITLE_ZOOM 0.2

static void
paint_grid (CwCanvas *self, GtkSnapshot *snapshot)
{
  GdkRGBA colour = cw_ui_lookup_colour (self, "canvas_dot_color");
  /* A whole number of pixels keeps the tiles sharp. */
  double step = round (GRID_STEP * self->zoom);
  float x = round (-fmod (self->left * self->zoom, step));
  float y = round (-fmod (self->top * self->zoom, step));

  if (self->zoom < CW_CANVAS_WIDGET_ZOOM)
    return;
  gtk_snapshot_push_repeat (snapshot, &GRAPHENE_RECT_INIT (0, 0, self->width, self->height),
                            &GRAPHENE_RECT_INIT (x, y, step, step));
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, y, 2, 2));
  gtk_snapshot_pop (snapshot);
}

static graphene_rect_t
to_widget_rect (CwCanvas *self, const graphene_rect_t *box)
{
  graphene_point_t corner = cw_canvas_to_widget (self, box->origin);

  return GRAPHENE_RECT_INIT (corner.x, corner.y, box->size.width * self->zoom,
                             box->size.height * self->zoom);
}

static void
paint_outlined (GtkSnapshot *snapshot, const graphene_rect_t *rect, float radius, GdkRGBA fill,
                GdkRGBA line, float width)
{
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, rect,
                                   MIN (radius, MIN (rect->size.width, rect->size.height) / 2));
  gtk_snapshot_push_rounded_clip (snapshot, &shape);
  gtk_snapshot_append_color (snapshot, &fill, rect);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_border (snapshot, &shape, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ line, line, line, line });
}

static void
paint_title (CwCanvas *self, GtkSnapshot *snapshot, const CwSceneNode *node,
             const graphene_rect_t *rect)
{
  g_autofree char *title = self->delegate->dup_title (self->data, node);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), title);
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  int height;

  pango_font_description_set_absolute_size (font, MIN (11, rect->size.height * 0.7) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, (rect->size.width - 4) * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, NULL, &height);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (rect->origin.x + 2, rect->origin.y + (rect->size.height - height) / 2));
  gtk_snapshot_append_layout (snapshot, layout, &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_snapshot_restore (snapshot);
}

static const char *
choose_outline (CwCanvas *self, const CwSceneNode *node)
{
  const char *mark =
      self->delegate->get_outline != NULL ? self->delegate->get_outline (self->data, node) : NULL;

  return cw_selection_contains (self->selection, node->id) ? "window_fg_color" : mark;
}

static void
paint_plain_nodes (CwCanvas *self, GtkSnapshot *snapshot)
{
  graphene_rect_t view = cw_canvas_get_viewport (self);
  graphene_point_t last = { G_MAXFLOAT, G_MAXFLOAT };

  for (guint i = 0; i < self->scene->nodes->len; i++) {
    const CwSceneNode *node = cw_scene_node_at (self->scene, i);
    graphene_rect_t rect = to_widget_rect (self, &node->box);
    const char *mark;
    GdkRGBA colour, outline;

    /* Far enough out, many nodes share a pixel. */
    if (!cw_rects_meet (&node->box, &view) || graphene_point_near (&rect.origin, &last, 1))
      continue;
    last = rect.origin;
    mark = choose_outline (self, node);
    outline = cw_ui_lookup_colour (self, mark != NULL ? mark : node->colour);
    colour = cw_ui_lookup_colour (self, node->colour);
    if (self->zoom < TITLE_ZOOM) {
      gtk_snapshot_append_color (snapshot, &outline,
                                 &GRAPHENE_RECT_INIT (last.x, last.y, MAX (rect.size.width, 2),
                                                      MAX (rect.size.height, 1)));
      continue;
    }
    paint_outlined (snapshot, &rect, node->is_pill ? rect.size.height : 4, colour, outline, 3);
    paint_title (self, snapshot, node, &rect);
  }
}

static void
paint_disc (CwCanvas *self, GtkSnapshot *snapshot, graphene_point_t centre, float radius,
            const char *fill, const char *line)
{
  graphene_point_t at = cw_canvas_to_widget (self, centre);

  paint_outlined (
      snapshot,
      &GRAPHENE_RECT_INIT (roundf (at.x) - radius, roundf (at.y) - radius, 2 * radius, 2 * radius),
      radius, cw_ui_lookup_colour (self, fill), cw_ui_lookup_colour (self, line), 2);
}

/* A port shows when it is wanted: near the pointer, on the selection, or where the flow ends. */
static void
paint_ports (CwCanvas *self, GtkSnapshot *snapshot, const CwSceneNode *node)
{
  gboolean is_near = node == self->hovered_node ||
                     g_strcmp0 (node->id, cw_selection_get_single (self->selection)) == 0;

  for (CwHandle handle = 0; handle < CW_N_HANDLES; handle++) {
    gboolean joined = (node->joined & (1U << handle)) != 0;
    const char *colour = cw_handle_get_colour (handle);

    if ((node->handles & (1U << handle)) && (is_near || (!joined && handle != CW_HANDLE_FAILURE)))
      paint_disc (self, snapshot, cw_scene_node_get_port (node, handle),
                  PORT_RADIUS + (node == self->hovered_node), joined ? colour : "view_bg_color",
                  colour);
  }
}

static void
paint_add_button (CwCanvas *self, GtkSnapshot *snapshot, CwSceneEdge *edge)
{
  graphene_point_t centre = cw_canvas_get_add_point (self, edge);
  graphene_point_t at = cw_canvas_to_widget (self, centre);
  GdkRGBA ink = cw_ui_lookup_colour (self, "accent_fg_color");

  paint_disc (self, snapshot, centre, CW_CANVAS_ADD_RADIUS, "accent_bg_color", "accent_bg_color");
  gtk_snapshot_append_color (snapshot, &ink,
                             &GRAPHENE_RECT_INIT (roundf (at.x) - 5, roundf (at.y) - 1, 10, 2));
  gtk_snapshot_append_color (snapshot, &ink,
                             &GRAPHENE_RECT_INIT (roundf (at.x) - 1, roundf (at.y) - 5, 2, 10));
}

static void
paint_band (CwCanvas *self, GtkSnapshot *snapshot)
{
  graphene_point_t start = cw_canvas_to_widget (self, self->drag.start);
  graphene_rect_t rect =
      GRAPHENE_RECT_INIT (start.x, start.y, self->pointer_x - start.x, self->pointer_y - start.y);
  GdkRGBA line = cw_ui_lookup_colour (self, "accent_color");
  GdkRGBA fill = { line.red, line.green, line.blue, 0.15f };

  graphene_rect_intersection (
      &rect, &GRAPHENE_RECT_INIT (-8, -8, self->width + 16, self->height + 16), &rect);
  paint_outlined (snapshot, &rect, 4, fill, line, 1);
}

static void
paint_widgets (CwCanvas *self, GtkSnapshot *snapshot, gboolean selected)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (((gtk_widget_get_state_flags (child) & GTK_STATE_FLAG_SELECTED) != 0) == selected)
      gtk_widget_snapshot_child (GTK_WIDGET (self), child, snapshot);
}

void
cw_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CwCanvas *self = CW_CANVAS (widget);
  gboolean has_controls = self->delegate->join != NULL && self->zoom >= CW_CANVAS_WIDGET_ZOOM;
  CwSceneEdge *offered = self->marked_edge != NULL ? self->marked_edge : self->hovered_edge;
  graphene_rect_t view = cw_canvas_get_viewport (self);

  if (self->first_view != NULL)
    return;
  paint_grid (self, snapshot);
  cw_canvas_paint_edges (self, snapshot);
  if (self->zoom < CW_CANVAS_WIDGET_ZOOM)
    paint_plain_nodes (self, snapshot);
  paint_widgets (self, snapshot, FALSE);
  paint_widgets (self, snapshot, TRUE);

  for (guint i = 0; has_controls && i < self->scene->nodes->len; i++)
    if (cw_rects_meet (&cw_scene_node_at (self->scene, i)->box, &view))
      paint_ports (self, snapshot, cw_scene_node_at (self->scene, i));
  if (has_controls && offered != NULL && offered->id == NULL)
    paint_add_button (self, snapshot, offered);
  if (self->drag.kind == CW_CANVAS_DRAG_BAND && self->drag.has_moved)
    paint_band (self, snapshot);
  if (self->drag.kind == CW_CANVAS_DRAG_JOIN && self->drag.has_moved)
    cw_canvas_paint_new_edge (self, snapshot);
}
