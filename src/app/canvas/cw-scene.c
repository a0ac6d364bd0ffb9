#include "canvas/cw-scene.h"

#include "canvas/cw-route.h"

#include <math.h>

#define FAILURE_PORT_INSET 40
#define BODY_PORT_DROP 56
#define MAX_LISTED_EDGES 300
#define MAX_PASSING_EDGES 24
/* How far outside the box around its ends a route is expected to stray. */
#define ROUTE_SLACK 400

static void
edge_clear (gpointer data)
{
  g_clear_pointer (&((CwSceneEdge *) data)->route, g_array_unref);
}

CwScene *
cw_scene_new (gpointer owner, GDestroyNotify free_owner)
{
  CwScene *self = g_new0 (CwScene, 1);

  self->nodes = g_array_new (FALSE, FALSE, sizeof (CwSceneNode));
  self->edges = g_array_new (FALSE, FALSE, sizeof (CwSceneEdge));
  g_array_set_clear_func (self->edges, edge_clear);
  self->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->owner = owner;
  self->free_owner = free_owner;
  return self;
}

void
cw_scene_free (CwScene *self)
{
  g_hash_table_unref (self->by_id);
  g_array_unref (self->edges);
  g_array_unref (self->nodes);
  if (self->free_owner != NULL)
    self->free_owner (self->owner);
  g_free (self);
}

void
cw_scene_add_node (CwScene *self, const CwSceneNode *node)
{
  g_array_append_vals (self->nodes, node, 1);
  g_hash_table_insert (self->by_id, (gpointer) node->id, GUINT_TO_POINTER (self->nodes->len));
}

void
cw_scene_add_edge (CwScene *self, const char *source, CwHandle handle, const char *target,
                   const char *label)
{
  CwSceneEdge edge = { cw_scene_find_node (self, source), cw_scene_find_node (self, target), handle,
                       label };

  if (edge.source == NULL || edge.target == NULL)
    return;
  edge.source->joined |= 1U << handle;
  edge.target->is_entered = TRUE;
  g_array_append_val (self->edges, edge);
}

CwSceneNode *
cw_scene_find_node (CwScene *self, const char *id)
{
  guint number = id != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->by_id, id)) : 0;

  return number > 0 ? cw_scene_node_at (self, number - 1) : NULL;
}

static graphene_rect_t
join (const graphene_rect_t *a, const graphene_rect_t *b)
{
  float left = MIN (a->origin.x, b->origin.x);
  float top = MIN (a->origin.y, b->origin.y);

  return GRAPHENE_RECT_INIT (
      left, top, MAX (a->origin.x + a->size.width, b->origin.x + b->size.width) - left,
      MAX (a->origin.y + a->size.height, b->origin.y + b->size.height) - top);
}

graphene_rect_t
cw_scene_get_bounds (CwScene *self)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, 0, 0);

  for (guint i = 0; i < self->nodes->len; i++)
    bounds =
        i == 0 ? cw_scene_node_at (self, i)->box : join (&bounds, &cw_scene_node_at (self, i)->box);
  return bounds;
}

graphene_point_t
cw_scene_node_get_port (const CwSceneNode *node, CwHandle handle)
{
  float right = node->box.origin.x + node->box.size.width;
  float bottom = node->box.origin.y + node->box.size.height;

  if (handle == CW_HANDLE_BODY)
    return GRAPHENE_POINT_INIT (right, MIN (node->box.origin.y + BODY_PORT_DROP, bottom));
  return GRAPHENE_POINT_INIT (handle == CW_HANDLE_FAILURE ? right - FAILURE_PORT_INSET
                                                          : right - node->box.size.width / 2,
                              bottom);
}

gboolean
cw_scene_edge_returns (const CwSceneEdge *edge)
{
  const graphene_rect_t *from = &edge->source->box;
  const graphene_rect_t *to = &edge->target->box;

  return (edge->target->handles & (1U << CW_HANDLE_BODY)) && edge->handle != CW_HANDLE_BODY &&
         from->origin.y + from->size.height > to->origin.y;
}

GArray *
cw_scene_get_route (CwScene *self, CwSceneEdge *edge)
{
  if (edge->route == NULL)
    edge->route = cw_route_edge (self, edge);
  return edge->route;
}

void
cw_scene_forget_routes (CwScene *self)
{
  for (guint i = 0; i < self->edges->len; i++)
    edge_clear (cw_scene_edge_at (self, i));
}

GPtrArray *
cw_scene_list_edges_in (CwScene *self, const graphene_rect_t *area)
{
  GPtrArray *edges = g_ptr_array_new ();
  graphene_rect_t around = GRAPHENE_RECT_INIT (
      area->origin.x - ROUTE_SLACK, area->origin.y - ROUTE_SLACK / 4.f,
      area->size.width + 2 * ROUTE_SLACK, area->size.height + ROUTE_SLACK / 2.f);
  guint passing = 0;

  for (guint i = 0; i < self->edges->len && edges->len < MAX_LISTED_EDGES; i++) {
    CwSceneEdge *edge = cw_scene_edge_at (self, i);
    graphene_rect_t span = join (&edge->source->box, &edge->target->box);

    /* With an edge from each of a thousand blocks to one, a few of those stand for the rest. */
    if (cw_rects_meet (&span, &around) &&
        (cw_rects_meet (&edge->source->box, &around) || passing++ < MAX_PASSING_EDGES))
      g_ptr_array_add (edges, edge);
  }
  return edges;
}

static graphene_rect_t
square_around (graphene_point_t point, float reach)
{
  return GRAPHENE_RECT_INIT (point.x - reach, point.y - reach, 2 * reach, 2 * reach);
}

CwSceneNode *
cw_scene_pick_node (CwScene *self, graphene_point_t point, float reach)
{
  graphene_rect_t spot = square_around (point, reach);

  for (guint i = self->nodes->len; i > 0; i--)
    if (cw_rects_meet (&cw_scene_node_at (self, i - 1)->box, &spot))
      return cw_scene_node_at (self, i - 1);
  return NULL;
}

CwSceneNode *
cw_scene_pick_port (CwScene *self, graphene_point_t point, float reach, CwHandle *handle)
{
  CwSceneNode *node = cw_scene_pick_node (self, point, reach);

  for (*handle = 0; node != NULL && *handle < CW_N_HANDLES; (*handle)++) {
    graphene_point_t port = cw_scene_node_get_port (node, *handle);

    if ((node->handles & (1U << *handle)) &&
        graphene_point_distance (&port, &point, NULL, NULL) <= reach)
      return node;
  }
  return NULL;
}

static float
distance_to_route (GArray *route, graphene_point_t point)
{
  float least = G_MAXFLOAT;

  for (guint i = 1; i < route->len; i++) {
    graphene_point_t a = g_array_index (route, graphene_point_t, i - 1);
    graphene_point_t b = g_array_index (route, graphene_point_t, i);
    float x = CLAMP (point.x, MIN (a.x, b.x), MAX (a.x, b.x));
    float y = CLAMP (point.y, MIN (a.y, b.y), MAX (a.y, b.y));

    least = MIN (least, hypotf (point.x - x, point.y - y));
  }
  return least;
}

CwSceneEdge *
cw_scene_pick_edge (CwScene *self, graphene_point_t point, float reach)
{
  graphene_rect_t spot = square_around (point, reach);
  g_autoptr (GPtrArray) near = cw_scene_list_edges_in (self, &spot);
  CwSceneEdge *nearest = NULL;

  for (guint i = 0; i < near->len; i++) {
    float distance = distance_to_route (cw_scene_get_route (self, near->pdata[i]), point);

    if (distance <= reach) {
      reach = distance;
      nearest = near->pdata[i];
    }
  }
  return nearest;
}

CwSceneNode *
cw_scene_find_neighbour (CwScene *self, const CwSceneNode *from, int dx, int dy)
{
  CwSceneNode *nearest = NULL;
  float least = G_MAXFLOAT;

  for (guint i = 0; i < self->nodes->len; i++) {
    CwSceneNode *node = cw_scene_node_at (self, i);
    float x = node->box.origin.x + node->box.size.width / 2 - from->box.origin.x -
              from->box.size.width / 2;
    float y = node->box.origin.y - from->box.origin.y;
    float along = x * dx + y * dy;
    /* Staying in the row or column counts for more than being close, and sideways, a step counts
     * for more than a terminal. */
    float cost = (along + 4 * fabsf (x * dy + y * dx)) *
                 (dx != 0 && node->is_pill && !from->is_pill ? 8 : 1);

    if (along > (dx != 0 ? from->box.size.width / 2 : 0) && cost < least) {
      least = cost;
      nearest = node;
    }
  }
  return nearest;
}
