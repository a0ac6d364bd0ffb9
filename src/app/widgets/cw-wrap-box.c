#include "widgets/cw-wrap-box.h"

#include "widgets/cw-ui.h"

#define SPACING 4
#define USUAL_WIDTH 220

struct _CwWrapBox {
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (CwWrapBox, cw_wrap_box, GTK_TYPE_WIDGET)

/* Returns the height that the lines take. */
static int
set_lines (GtkWidget *widget, int width, gboolean allocate)
{
  gboolean mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int x = 0, y = 0, bottom = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    GtkRequisition least, size;

    if (!gtk_widget_should_layout (child))
      continue;
    gtk_widget_get_preferred_size (child, &least, &size);
    size.width = MAX (MIN (size.width, width), least.width);
    if (x > 0 && x + size.width > width) {
      x = 0;
      y = bottom + SPACING;
    }
    if (allocate)
      gtk_widget_size_allocate (
          child,
          &(GtkAllocation){ mirrored ? width - x - size.width : x, y, size.width, size.height },
          -1);
    x += size.width + SPACING;
    bottom = MAX (bottom, y + size.height);
  }
  return bottom;
}

static void
cw_wrap_box_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    *minimum = set_lines (widget, for_size >= 0 ? for_size : G_MAXINT / 2, FALSE);
    /* A scrolled window asks with no width, and would then leave room for one line only. */
    *natural = for_size >= 0
                   ? *minimum
                   : set_lines (widget, MAX (gtk_widget_get_width (widget), USUAL_WIDTH), FALSE);
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    int least;

    gtk_widget_measure (child, orientation, -1, &least, NULL, NULL, NULL);
    *minimum = *natural = MAX (*minimum, least);
  }
}

static void
cw_wrap_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  set_lines (widget, width, TRUE);
}

static GtkSizeRequestMode
cw_wrap_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
cw_wrap_box_dispose (GObject *object)
{
  cw_ui_remove_children (object);
  G_OBJECT_CLASS (cw_wrap_box_parent_class)->dispose (object);
}

static void
cw_wrap_box_class_init (CwWrapBoxClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_wrap_box_dispose;
  GTK_WIDGET_CLASS (klass)->measure = cw_wrap_box_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = cw_wrap_box_size_allocate;
  GTK_WIDGET_CLASS (klass)->get_request_mode = cw_wrap_box_get_request_mode;
}

static void
cw_wrap_box_init (CwWrapBox *self)
{
}

GtkWidget *
cw_wrap_box_new (void)
{
  return g_object_new (CW_TYPE_WRAP_BOX, NULL);
}
