/* Linked into the Casewright that the tests drive, for the sake of GTK 4.10 and later.
 *
 * AT-SPI finds a widget's place by adding up the offsets of its ancestors. These versions measure
 * each offset from inside the parent's padding, and leave out the canvas's zoom, so the sum drifts
 * by more than the size of a control. Offsets between places in the window add up exactly. */

#include <gtk/gtk.h>
#include <math.h>

#if GTK_CHECK_VERSION(4, 10, 0)

static graphene_rect_t
locate (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  graphene_rect_t box;

  if (root == NULL || !gtk_widget_compute_bounds (widget, GTK_WIDGET (root), &box))
    return GRAPHENE_RECT_INIT (0, 0, 0, 0);
  return box;
}

static gboolean
get_bounds (GtkAccessible *accessible, int *x, int *y, int *width, int *height)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (accessible));
  graphene_rect_t box = locate (GTK_WIDGET (accessible));
  graphene_point_t origin = parent != NULL ? locate (parent).origin : box.origin;

  *x = lroundf (box.origin.x) - lroundf (origin.x);
  *y = lroundf (box.origin.y) - lroundf (origin.y);
  *width = lroundf (box.size.width);
  *height = lroundf (box.size.height);
  return TRUE;
}

/* Before any subclass has copied the interface. */
__attribute__ ((constructor)) static void
install (void)
{
  gpointer widget_class = g_type_class_ref (GTK_TYPE_WIDGET);
  GtkAccessibleInterface *interface =
      g_type_interface_peek (widget_class, g_type_from_name ("GtkAccessible"));

  interface->get_bounds = get_bounds;
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
}

#endif
