/* The canvas as a widget: its scene, and the widgets of the nodes in view. */

#include "canvas/cw-canvas-private.h"

#include <math.h>

G_DEFINE_FINAL_TYPE (CwCanvas, cw_canvas, GTK_TYPE_WIDGET)

/* Widgets are kept this far outside the view, so that panning to and fro does not remake them. */
#define KEPT_MARGIN 400
/* After a jump, making every widget in view at once would stall the window. */
#define NEW_WIDGETS_A_FRAME 3

static guint view_changed_signal;

static void
bind_widget (CwCanvas *self, GtkWidget *widget, const CwSceneNode *node)
{
  gboolean selected = cw_selection_contains (self->selection, node->id);

  self->delegate->bind_widget (self->data, widget, node);
  if (selected)
    gtk_widget_set_state_flags (widget, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (widget, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_SELECTED, selected,
                               -1);
}

GtkWidget *
cw_canvas_ensure_widget (CwCanvas *self, const CwSceneNode *node)
{
  GtkWidget *widget = g_hash_table_lookup (self->widgets, node->id);

  if (widget == NULL) {
    widget = self->delegate->create_widget (self->data, node);
    g_hash_table_insert (self->widgets, g_strdup (node->id), widget);
    bind_widget (self, widget, node);
    gtk_widget_set_parent (widget, GTK_WIDGET (self));
  }
  return widget;
}

GtkWidget *
cw_canvas_get_widget (CwCanvas *self, const char *id)
{
  return id != NULL ? g_hash_table_lookup (self->widgets, id) : NULL;
}

static gboolean
holds_focus (CwCanvas *self, GtkWidget *widget)
{
  return gtk_widget_get_focus_child (GTK_WIDGET (self)) == widget;
}

static void
add_widgets (CwCanvas *self, const graphene_rect_t *view)
{
  guint limit = g_hash_table_size (self->widgets) + NEW_WIDGETS_A_FRAME;

  for (guint i = 0; i < self->scene->nodes->len && g_hash_table_size (self->widgets) < limit; i++)
    if (cw_rects_meet (&cw_scene_node_at (self->scene, i)->box, view))
      cw_canvas_ensure_widget (self, cw_scene_node_at (self->scene, i));
  if (g_hash_table_size (self->widgets) == limit)
    cw_canvas_view_changed (self);
}

static void
update_widgets (CwCanvas *self)
{
  gboolean has_widgets = self->zoom >= CW_CANVAS_WIDGET_ZOOM;
  graphene_rect_t view = cw_canvas_get_viewport (self);
  graphene_rect_t kept;
  GHashTableIter iter;
  gpointer id, widget;

  graphene_rect_inset_r (&view, -KEPT_MARGIN, -KEPT_MARGIN, &kept);
  if (has_widgets)
    add_widgets (self, &view);

  for (g_hash_table_iter_init (&iter, self->widgets);
       g_hash_table_iter_next (&iter, &id, &widget);) {
    CwSceneNode *node = cw_scene_find_node (self->scene, id);
    /* The source of a drag must live until the drop, however far the view has scrolled. */
    gboolean in_use = holds_focus (self, widget) || gtk_widget_has_css_class (widget, "dragging");

    if (in_use || (has_widgets && cw_rects_meet (&node->box, &kept)))
      gtk_widget_set_child_visible (widget, in_use || cw_rects_meet (&node->box, &view));
    else
      g_hash_table_iter_remove (&iter);
  }
}

/* Widgets come and go once a frame, before layout: during it, GTK allows neither. */
static gboolean
update_before_layout (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  CwCanvas *self = CW_CANVAS (widget);

  if (self->first_view != NULL && self->width > 0 && self->height > 0)
    self->first_view (self);
  self->update_tick = 0;
  update_widgets (self);
  gtk_widget_queue_allocate (widget);
  gtk_widget_queue_draw (widget);
  g_signal_emit (self, view_changed_signal, 0);
  return G_SOURCE_REMOVE;
}

void
cw_canvas_view_changed (CwCanvas *self)
{
  if (self->update_tick == 0)
    self->update_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), update_before_layout, NULL, NULL);
}

void
cw_canvas_rebind (CwCanvas *self)
{
  GHashTableIter iter;
  gpointer id, widget;

  for (g_hash_table_iter_init (&iter, self->widgets);
       g_hash_table_iter_next (&iter, &id, &widget);) {
    CwSceneNode *node = cw_scene_find_node (self->scene, id);

    if (node != NULL) {
      bind_widget (self, widget, node);
      continue;
    }
    if (holds_focus (self, widget))
      gtk_widget_grab_focus (GTK_WIDGET (self));
    g_hash_table_iter_remove (&iter);
  }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cw_canvas_set_scene (CwCanvas *self, CwScene *scene)
{
  g_autoptr (CwScene) old = self->scene;

  self->scene = scene;
  self->scene_serial++;
  self->hovered_node = NULL;
  self->hovered_edge = self->marked_edge = NULL;
  if (self->drag.kind == CW_CANVAS_DRAG_MOVE)
    cw_canvas_shift_selection (self, self->drag.dx, self->drag.dy);
  cw_canvas_rebind (self);
  cw_canvas_view_changed (self);
}

CwScene *
cw_canvas_get_scene (CwCanvas *self)
{
  return self->scene;
}

guint
cw_canvas_get_scene_serial (CwCanvas *self)
{
  return self->scene_serial;
}

gboolean
cw_canvas_is_in_use (CwCanvas *self)
{
  GtkWidget *child = gtk_widget_get_focus_child (GTK_WIDGET (self));

  return self->drag.kind != CW_CANVAS_DRAG_NONE || (child != NULL && !gtk_widget_is_focus (child));
}

static void
place_widget (CwCanvas *self, GtkWidget *widget, const CwSceneNode *node)
{
  graphene_point_t corner = cw_canvas_to_widget (self, node->box.origin);
  GskTransform *transform =
      gsk_transform_translate (NULL, &GRAPHENE_POINT_INIT (roundf (corner.x), roundf (corner.y)));
  int width, height;

  /* A tall font may need more than the node's size. */
  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  width = MAX (width, node->box.size.width);
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_allocate (widget, width, MAX (height, node->box.size.height), -1,
                       gsk_transform_scale (transform, self->zoom, self->zoom));
}

static void
cw_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CwCanvas *self = CW_CANVAS (widget);
  GHashTableIter iter;
  gpointer id, child;

  if (width != self->width || height != self->height) {
    self->width = width;
    self->height = height;
    cw_canvas_view_changed (self);
  }
  for (g_hash_table_iter_init (&iter, self->widgets); g_hash_table_iter_next (&iter, &id, &child);)
    if (gtk_widget_get_child_visible (child))
      place_widget (self, child, cw_scene_find_node (self->scene, id));
}

CwCanvas *
cw_canvas_new (CwSelection *selection, const CwCanvasDelegate *delegate, gpointer data)
{
  CwCanvas *self = g_object_new (CW_TYPE_CANVAS, NULL);

  self->delegate = delegate;
  self->data = data;
  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (cw_canvas_rebind), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
cw_canvas_dispose (GObject *object)
{
  CwCanvas *self = CW_CANVAS (object);

  cw_canvas_cancel_drag (self);
  g_hash_table_remove_all (self->widgets);
  G_OBJECT_CLASS (cw_canvas_parent_class)->dispose (object);
}

static void
cw_canvas_finalize (GObject *object)
{
  CwCanvas *self = CW_CANVAS (object);

  g_hash_table_unref (self->widgets);
  g_clear_pointer (&self->scene, cw_scene_free);
  g_clear_object (&self->selection);
  G_OBJECT_CLASS (cw_canvas_parent_class)->finalize (object);
}

static void
cw_canvas_class_init (CwCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_canvas_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_canvas_finalize;
  widget_class->size_allocate = cw_canvas_size_allocate;
  widget_class->snapshot = cw_canvas_snapshot;
  widget_class->focus = cw_canvas_move_focus;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  view_changed_signal = g_signal_new ("view-changed", CW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
}

static void
cw_canvas_init (CwCanvas *self)
{
  self->zoom = self->text_scale = 1;
  self->scene = cw_scene_new (NULL, NULL);
  self->widgets =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) gtk_widget_unparent);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  cw_canvas_init_pointer (self);
  cw_canvas_init_keys (self);
  cw_canvas_follow_text_size (self);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-xft-dpi",
                           G_CALLBACK (cw_canvas_follow_text_size), self, G_CONNECT_SWAPPED);
}
