/* Draws edges. GTK 4.8 has no paths, so each is a cairo node of its own, cut to the view: one node
 * as large as the graph would abort the GL renderer. */

#include "canvas/cw-canvas-private.h"

#include "widgets/cw-ui.h"

#include <math.h>

#define CORNER_RADIUS 8
#define ARROW_LENGTH 9
#define BLEED 16
#define EDGE_ZOOM 0.08

/* The kinds differ in their dashes as well as in colour. */
static const struct {
  const char *colour;
  double dashes[2];
} styles[CW_N_HANDLES] = {
  [CW_HANDLE_SUCCESS] = { "edge_success_color" },
  [CW_HANDLE_FAILURE] = { "edge_failure_color", { 5, 6 } },
  [CW_HANDLE_BODY] = { "edge_loop_color", { 0.1, 4.5 } },
};

const char *
cw_handle_get_colour (CwHandle handle)
{
  return styles[handle].colour;
}

static void
trace_line (cairo_t *cr, const graphene_point_t *points, guint count, double radius)
{
  cairo_move_to (cr, points[0].x, points[0].y);
  for (guint i = 1; i + 1 < count; i++) {
    float before = graphene_point_distance (&points[i - 1], &points[i], NULL, NULL);
    float after = graphene_point_distance (&points[i], &points[i + 1], NULL, NULL);
    double reach = MIN (radius, MIN (before, after) / 2);
    graphene_point_t enter, leave;

    if (reach <= 0) {
      cairo_line_to (cr, points[i].x, points[i].y);
      continue;
    }
    graphene_point_interpolate (&points[i], &points[i - 1], reach / before, &enter);
    graphene_point_interpolate (&points[i], &points[i + 1], reach / after, &leave);
    cairo_line_to (cr, enter.x, enter.y);
    cairo_curve_to (cr, points[i].x, points[i].y, points[i].x, points[i].y, leave.x, leave.y);
  }
  cairo_line_to (cr, points[count - 1].x, points[count - 1].y);
}

static void
fill_arrow (cairo_t *cr, graphene_point_t tip, double angle, double length)
{
  cairo_translate (cr, tip.x, tip.y);
  cairo_rotate (cr, angle);
  cairo_move_to (cr, 0, 0);
  cairo_line_to (cr, -length, -length * 0.55);
  cairo_line_to (cr, -length, length * 0.55);
  cairo_fill (cr);
}

/* Shortens the last of @points, to leave room for the arrow. */
static void
paint_line (CwCanvas *self, GtkSnapshot *snapshot, graphene_point_t *points, guint count,
            CwHandle style, gboolean stressed)
{
  GdkRGBA colour = cw_ui_lookup_colour (self, stressed ? "accent_color" : styles[style].colour);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (points[0].x, points[0].y, 0, 0);
  graphene_point_t tip = points[count - 1];
  double angle = atan2 (tip.y - points[count - 2].y, tip.x - points[count - 2].x);
  double scale = MAX (self->zoom, 0.5);
  cairo_t *cr;

  for (guint i = 1; i < count; i++)
    graphene_rect_expand (&bounds, &points[i], &bounds);
  graphene_rect_inset (&bounds, -BLEED, -BLEED);
  if (!graphene_rect_intersection (&bounds, &GRAPHENE_RECT_INIT (0, 0, self->width, self->height),
                                   &bounds))
    return;

  points[count - 1].x -= cos (angle) * ARROW_LENGTH * scale;
  points[count - 1].y -= sin (angle) * ARROW_LENGTH * scale;
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_set_line_width (cr, (stressed ? 3 : style == CW_HANDLE_BODY ? 2.5 : 2) * scale);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  if (styles[style].dashes[0] > 0)
    cairo_set_dash (
        cr, (double[]){ styles[style].dashes[0] * scale, styles[style].dashes[1] * scale }, 2, 0);
  trace_line (cr, points, count, CORNER_RADIUS * self->zoom);
  cairo_stroke (cr);
  fill_arrow (cr, tip, angle, ARROW_LENGTH * scale);
  cairo_destroy (cr);
}

static void
paint_label (CwCanvas *self, GtkSnapshot *snapshot, const CwSceneEdge *edge)
{
  graphene_point_t port =
      cw_canvas_to_widget (self, cw_scene_node_get_port (edge->source, edge->handle));
  GdkRGBA colour = cw_ui_lookup_colour (self, "canvas_label_color");
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), edge->label);
  g_autoptr (PangoAttrList) small = pango_attr_list_new ();
  int width, height;

  pango_attr_list_insert (small, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, small);
  pango_layout_get_pixel_size (layout, &width, &height);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (roundf (port.x), roundf (port.y)));
  gtk_snapshot_scale (snapshot, self->zoom, self->zoom);
  gtk_snapshot_translate (snapshot, edge->handle == CW_HANDLE_BODY
                                        ? &GRAPHENE_POINT_INIT (10, -height - 2)
                                        : &GRAPHENE_POINT_INIT (-width - 10, 2));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static void
paint_edge (CwCanvas *self, GtkSnapshot *snapshot, CwSceneEdge *edge)
{
  GArray *route = cw_scene_get_route (self->scene, edge);
  g_autofree graphene_point_t *points = g_new0 (graphene_point_t, route->len);
  CwHandle handle;
  gboolean selected = g_strcmp0 (cw_selection_get_edge (self->selection, &handle),
                                 cw_scene_edge_get_id (edge)) == 0 &&
                      handle == edge->handle;

  /* Lines are level or upright, so pulling far corners in changes nothing that is seen. */
  for (guint i = 0; i < route->len; i++) {
    graphene_point_t at = cw_canvas_to_widget (self, g_array_index (route, graphene_point_t, i));

    points[i].x = roundf (CLAMP (at.x, -4 * BLEED, self->width + 4 * BLEED));
    points[i].y = roundf (CLAMP (at.y, -4 * BLEED, self->height + 4 * BLEED));
  }
  paint_line (self, snapshot, points, route->len,
              edge->handle == CW_HANDLE_SUCCESS && cw_scene_edge_returns (edge) ? CW_HANDLE_BODY
                                                                                : edge->handle,
              selected || edge == self->marked_edge);
  if (edge->label != NULL && self->zoom >= CW_CANVAS_WIDGET_ZOOM)
    paint_label (self, snapshot, edge);
}

void
cw_canvas_paint_edges (CwCanvas *self, GtkSnapshot *snapshot)
{
  graphene_rect_t view = cw_canvas_get_viewport (self);
  g_autoptr (GPtrArray) edges =
      self->zoom >= EDGE_ZOOM ? cw_scene_list_edges_in (self->scene, &view) : NULL;

  for (guint i = 0; edges != NULL && i < edges->len; i++)
    paint_edge (self, snapshot, edges->pdata[i]);
}

void
cw_canvas_paint_new_edge (CwCanvas *self, GtkSnapshot *snapshot)
{
  CwSceneNode *source = cw_scene_find_node (self->scene, self->drag.id);
  CwSceneNode *target = self->hovered_node;
  graphene_point_t points[2];

  if (source == NULL)
    return;
  if (target != NULL && target != source && target->takes_edges) {
    CwSceneEdge preview = { source, target, self->drag.handle };

    paint_edge (self, snapshot, &preview);
    g_array_unref (preview.route);
    return;
  }
  points[0] = cw_canvas_to_widget (self, cw_scene_node_get_port (source, self->drag.handle));
  points[1] = GRAPHENE_POINT_INIT (self->pointer_x, self->pointer_y);
  paint_line (self, snapshot, points, G_N_ELEMENTS (points), self->drag.handle, FALSE);
}

graphene_point_t
cw_canvas_get_add_point (CwCanvas *self, CwSceneEdge *edge)
{
  GArray *route = cw_scene_get_route (self->scene, edge);
  const graphene_point_t *points = &g_array_index (route, graphene_point_t, (route->len - 2) / 2);
  graphene_point_t middle;

  graphene_point_interpolate (&points[0], &points[1], 0.5, &middle);
  return middle;
}
