/* What the pointer does on the canvas: selecting, moving, joining, panning and zooming. */

#include "canvas/cw-canvas-private.h"

#include <math.h>

#define DRAG_THRESHOLD 4
#define PORT_REACH 10
#define EDGE_REACH 9
#define WHEEL_STEP 56
#define WHEEL_ZOOM 1.12

graphene_point_t
cw_canvas_get_pointer (CwCanvas *self)
{
  return cw_canvas_to_scene (self, self->pointer_x, self->pointer_y);
}

static CwSceneNode *
pick_port (CwCanvas *self, CwHandle *handle)
{
  if (self->delegate->join == NULL || self->zoom < CW_CANVAS_WIDGET_ZOOM)
    return NULL;
  return cw_scene_pick_port (self->scene, cw_canvas_get_pointer (self), PORT_REACH / self->zoom,
                             handle);
}

static gboolean
is_on_add_button (CwCanvas *self, CwSceneEdge *edge)
{
  graphene_point_t button = cw_canvas_to_widget (self, cw_canvas_get_add_point (self, edge));

  return hypot (button.x - self->pointer_x, button.y - self->pointer_y) <= CW_CANVAS_ADD_RADIUS;
}

void
cw_canvas_update_hover (CwCanvas *self)
{
  gboolean idle = self->has_pointer && self->drag.kind == CW_CANVAS_DRAG_NONE;
  gboolean joining = self->drag.kind == CW_CANVAS_DRAG_JOIN;
  CwSceneNode *node =
      idle || joining
          ? cw_scene_pick_node (self->scene, cw_canvas_get_pointer (self), PORT_REACH / self->zoom)
          : NULL;
  CwSceneEdge *edge =
      idle && node == NULL && self->delegate->join != NULL
          ? cw_scene_pick_edge (self->scene, cw_canvas_get_pointer (self), EDGE_REACH / self->zoom)
          : NULL;
  const char *cursor = NULL;
  CwHandle handle;

  if (self->drag.kind == CW_CANVAS_DRAG_PAN ||
      (self->drag.kind == CW_CANVAS_DRAG_MOVE && self->drag.has_moved))
    cursor = "grabbing";
  else if (joining || (idle && pick_port (self, &handle) != NULL))
    cursor = "crosshair";
  else if (edge != NULL)
    cursor = "pointer";
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursor);

  if (node != self->hovered_node || edge != self->hovered_edge)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered_node = node;
  self->hovered_edge = edge;
}

/* Fields, chips and handles take their own clicks. */
static gboolean
is_on_control (CwCanvas *self, double x, double y)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  for (; widget != NULL && widget != GTK_WIDGET (self); widget = gtk_widget_get_parent (widget))
    if (gtk_widget_get_focusable (widget) && gtk_widget_get_parent (widget) != GTK_WIDGET (self))
      return TRUE;
  return FALSE;
}

static void
press_node (CwCanvas *self, CwSceneNode *node, gboolean extends)
{
  GtkWidget *widget = cw_canvas_get_widget (self, node->id);

  self->drag.id = g_strdup (node->id);
  if (extends) {
    cw_selection_toggle (self->selection, node->id);
    return;
  }
  if (!cw_selection_contains (self->selection, node->id))
    cw_selection_select (self->selection, node->id);
  if (widget != NULL)
    gtk_widget_grab_focus (widget);
  self->drag.kind = self->delegate->move != NULL ? CW_CANVAS_DRAG_MOVE : CW_CANVAS_DRAG_PAN;
}

static void
press_primary (CwCanvas *self, gboolean extends)
{
  CwSceneNode *port = pick_port (self, &self->drag.handle);
  CwSceneNode *node = cw_scene_pick_node (self->scene, self->drag.start, 0.5f);
  /* Not the hovered one: right beside a node, that gives way to the node's ports. */
  CwSceneEdge *edge =
      self->delegate->join != NULL
          ? cw_scene_pick_edge (self->scene, self->drag.start, EDGE_REACH / self->zoom)
          : NULL;

  if (port == NULL && node == NULL && edge != NULL && edge->id != NULL) {
    cw_selection_select_edge (self->selection, edge->id, edge->handle);
  } else if (port != NULL || (node == NULL && edge != NULL)) {
    self->drag.kind = CW_CANVAS_DRAG_JOIN;
    self->drag.from_port = port != NULL || is_on_add_button (self, edge);
    self->drag.id = g_strdup (port != NULL ? port->id : edge->source->id);
    self->drag.handle = port != NULL ? self->drag.handle : edge->handle;
  } else if (node != NULL) {
    press_node (self, node, extends);
  } else {
    if (!extends)
      cw_selection_select (self->selection, NULL);
    self->drag.kind = self->delegate->move != NULL ? CW_CANVAS_DRAG_BAND : CW_CANVAS_DRAG_PAN;
    self->drag.kept = cw_selection_list (self->selection);
  }
}

static void
press_secondary (CwCanvas *self)
{
  CwSceneNode *node = cw_scene_pick_node (self->scene, self->drag.start, 0.5f);

  if (node == NULL && self->hovered_edge != NULL)
    cw_selection_select_edge (self->selection, cw_scene_edge_get_id (self->hovered_edge),
                              self->hovered_edge->handle);
  else if (node == NULL || !cw_selection_contains (self->selection, node->id))
    cw_selection_select (self->selection, node != NULL ? node->id : NULL);
  if (self->delegate->show_menu != NULL)
    self->delegate->show_menu (self->data, self->pointer_x, self->pointer_y);
}

static void
on_motion (CwCanvas *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  self->has_pointer = TRUE;
  cw_canvas_update_hover (self);
}

static void
on_drag_begin (CwCanvas *self, double x, double y, GtkGesture *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  gboolean in_popover =
      event != NULL && gdk_event_get_surface (event) !=
                           gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self)));

  if (in_popover || (button != GDK_BUTTON_MIDDLE && is_on_control (self, x, y))) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  cw_canvas_cancel_drag (self);
  on_motion (self, x, y);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag.start = cw_canvas_get_pointer (self);
  if (button == GDK_BUTTON_SECONDARY)
    press_secondary (self);
  else if (button == GDK_BUTTON_MIDDLE || self->space_is_down)
    self->drag.kind = CW_CANVAS_DRAG_PAN;
  else
    press_primary (self, (keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
}

static void
on_drag_update (CwCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (self->drag.kind == CW_CANVAS_DRAG_NONE ||
      (!self->drag.has_moved && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->pointer_x = x + dx;
  self->pointer_y = y + dy;
  self->drag.has_moved = TRUE;
  if (self->drag.kind != CW_CANVAS_DRAG_PAN)
    cw_canvas_start_scrolling (self);
  cw_canvas_follow_drag (self);
}

static void
finish_join (CwCanvas *self, const CwCanvasDrag *drag, const CwSceneNode *target)
{
  if (cw_scene_find_node (self->scene, drag->id) == NULL)
    return;
  if (!drag->has_moved && !drag->from_port)
    cw_selection_select_edge (self->selection, drag->id, drag->handle);
  else if (!drag->has_moved || target == NULL)
    self->delegate->add (self->data, drag->id, drag->handle, self->pointer_x, self->pointer_y,
                         drag->has_moved);
  else if (target->takes_edges && !g_str_equal (target->id, drag->id))
    self->delegate->join (self->data, drag->id, drag->handle, target->id);
}

static void
on_drag_end (CwCanvas *self)
{
  CwCanvasDrag drag = self->drag;
  CwSceneEdge *onto = self->marked_edge;

  self->drag.id = NULL;
  cw_canvas_cancel_drag (self);
  if (drag.kind == CW_CANVAS_DRAG_JOIN)
    finish_join (self, &drag, self->hovered_node);
  else if (drag.kind == CW_CANVAS_DRAG_MOVE && (drag.dx != 0 || drag.dy != 0))
    self->delegate->move (self->data, drag.dx, drag.dy, onto);
  else if (drag.kind == CW_CANVAS_DRAG_MOVE && !drag.has_moved)
    cw_selection_select (self->selection, drag.id);
  g_free (drag.id);
  cw_canvas_update_hover (self);
}

static void
on_click (CwCanvas *self, int count, double x, double y)
{
  if (count == 2 && self->delegate->add != NULL && self->hovered_node == NULL &&
      self->hovered_edge == NULL)
    self->delegate->add (self->data, NULL, CW_HANDLE_SUCCESS, x, y, TRUE);
}

static void
on_leave (CwCanvas *self)
{
  self->has_pointer = FALSE;
  cw_canvas_update_hover (self);
}

static void
on_drop_motion (CwCanvas *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  cw_canvas_start_scrolling (self);
}

static gboolean
on_scroll (CwCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double step =
      gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1.5;

  if (keys & GDK_CONTROL_MASK)
    cw_canvas_zoom_at (self, self->zoom * pow (WHEEL_ZOOM, -dy * step / WHEEL_STEP),
                       self->pointer_x, self->pointer_y);
  else if (keys & GDK_SHIFT_MASK)
    cw_canvas_pan_by (self, round ((dx + dy) * step), 0);
  else
    cw_canvas_pan_by (self, round (dx * step), round (dy * step));
  cw_canvas_update_hover (self);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (CwCanvas *self)
{
  self->pinch_zoom = self->zoom;
  cw_canvas_cancel_drag (self);
}

static void
on_pinch (CwCanvas *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    cw_canvas_zoom_at (self, self->pinch_zoom * scale, x, y);
}

void
cw_canvas_init_pointer (CwCanvas *self)
{
  gpointer drag = gtk_gesture_drag_new ();
  gpointer click = gtk_gesture_click_new ();
  gpointer pinch = gtk_gesture_zoom_new ();
  gpointer motion = gtk_event_controller_motion_new ();
  gpointer drop_motion = gtk_drop_controller_motion_new ();
  gpointer scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  gpointer controllers[] = { drag, click, pinch, motion, drop_motion, scroll };

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (cw_canvas_cancel_drag), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drop_motion, "motion", G_CALLBACK (on_drop_motion), self);
  g_signal_connect_swapped (drop_motion, "leave", G_CALLBACK (cw_canvas_stop_scrolling), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
}
