/* A route is the cheapest way through the lanes that run along the sides of nearby nodes. */

#include "canvas/cw-route.h"

#include <math.h>
#include <string.h>

#define MAX_OBSTACLES 32
#define BEND_COST 40
#define CLEARANCE 4
#define SIDE_ENTRY_DROP 24
#define RETURN_ENTRY_GAP 18
#define SEARCH_MARGIN 320
#define ROW_REACH 128

typedef enum {
  RIGHT,
  DOWN,
  LEFT,
  UP,
  N_HEADINGS
} Heading;

static const int step_x[N_HEADINGS] = { 1, 0, -1, 0 };
static const int step_y[N_HEADINGS] = { 0, 1, 0, -1 };

typedef struct {
  graphene_point_t from, to;    /* on the nodes */
  graphene_point_t start, goal; /* one lane away from them */
  Heading leaving, entering;
  float lane_x, lane_y; /* how far lanes are from nodes */
  GArray *obstacles;    /* graphene_rect_t */
} Request;

/* Edges to different nodes take different lanes, so that they can be told apart. */
static void
choose_ends (Request *request, const CwSceneEdge *edge)
{
  const graphene_rect_t *box = &edge->target->box;

  request->lane_x = 24 + 12 * (g_str_hash (edge->target->id) % 3);
  request->from = cw_scene_node_get_port (edge->source, edge->handle);
  request->leaving = edge->handle == CW_HANDLE_BODY ? RIGHT : DOWN;
  request->to = GRAPHENE_POINT_INIT (box->origin.x + box->size.width / 2, box->origin.y);
  request->entering = DOWN;
  request->lane_y = edge->handle == CW_HANDLE_FAILURE ? 12 : 20;

  if (cw_scene_edge_returns (edge)) {
    request->to = cw_scene_node_get_port (edge->target, CW_HANDLE_BODY);
    request->to.y += RETURN_ENTRY_GAP;
    request->entering = LEFT;
    request->lane_x = 28;
  } else if (edge->handle == CW_HANDLE_BODY && box->origin.x > request->from.x + 48 &&
             box->origin.y < request->from.y) {
    gboolean is_level = request->from.y < box->origin.y + box->size.height - 12;

    request->to = GRAPHENE_POINT_INIT (box->origin.x, is_level ? request->from.y
                                                               : box->origin.y + SIDE_ENTRY_DROP);
    request->entering = RIGHT;
    request->lane_x = 24;
  }
  request->start =
      GRAPHENE_POINT_INIT (request->from.x + step_x[request->leaving] * request->lane_x,
                           request->from.y + step_y[request->leaving] * request->lane_y);
  request->goal = GRAPHENE_POINT_INIT (request->to.x - step_x[request->entering] * request->lane_x,
                                       request->to.y - step_y[request->entering] * request->lane_y);
}

static graphene_rect_t
span (graphene_point_t a, graphene_point_t b, float margin_x, float margin_y)
{
  return GRAPHENE_RECT_INIT (MIN (a.x, b.x) - margin_x, MIN (a.y, b.y) - margin_y,
                             fabsf (a.x - b.x) + 2 * margin_x, fabsf (a.y - b.y) + 2 * margin_y);
}

static gboolean
is_clear (const Request *request, graphene_point_t a, graphene_point_t b, float clearance)
{
  graphene_rect_t line = span (a, b, clearance, clearance);

  for (guint i = 0; i < request->obstacles->len; i++)
    if (cw_rects_meet (&line, &g_array_index (request->obstacles, graphene_rect_t, i)))
      return FALSE;
  return TRUE;
}

static void
add_corner (GArray *route, graphene_point_t point)
{
  graphene_point_t *last =
      route->len >= 2 ? &g_array_index (route, graphene_point_t, route->len - 1) : NULL;

  if (last != NULL && ((last[-1].x == last->x && last->x == point.x) ||
                       (last[-1].y == last->y && last->y == point.y)))
    *last = point;
  else
    g_array_append_val (route, point);
}

static int
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static void
add_lane (GArray *lanes, float position)
{
  for (guint i = 0; i < lanes->len; i++)
    if (g_array_index (lanes, float, i) == position)
      return;
  g_array_append_val (lanes, position);
}

static GArray *
list_lanes (const Request *request, gboolean upright)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (float));

  add_lane (lanes, upright ? request->start.x : request->start.y);
  add_lane (lanes, upright ? request->goal.x : request->goal.y);
  for (guint i = 0; i < request->obstacles->len; i++) {
    const graphene_rect_t *box = &g_array_index (request->obstacles, graphene_rect_t, i);

    add_lane (lanes, upright ? box->origin.x - request->lane_x : box->origin.y - request->lane_y);
    add_lane (lanes, upright ? box->origin.x + box->size.width + request->lane_x
                             : box->origin.y + box->size.height + request->lane_y);
  }
  g_array_sort (lanes, compare_floats);
  return lanes;
}

/* A state is a crossing of two lanes, and the heading by which it was reached. */
typedef struct {
  const Request *request;
  GArray *xs, *ys;
  float *cost;
  int *previous;
  GSequence *frontier; /* Visit, cheapest first */
} Search;

typedef struct {
  float estimate;
  int state;
} Visit;

static graphene_point_t
locate (const Search *search, int state)
{
  guint crossing = state / N_HEADINGS;

  return GRAPHENE_POINT_INIT (g_array_index (search->xs, float, crossing % search->xs->len),
                              g_array_index (search->ys, float, crossing / search->xs->len));
}

static int
compare_visits (gconstpointer a, gconstpointer b, gpointer unused)
{
  return compare_floats (&((const Visit *) a)->estimate, &((const Visit *) b)->estimate);
}

static void
reach (Search *search, int state, int previous, float cost)
{
  graphene_point_t at = locate (search, state);
  graphene_point_t goal = search->request->goal;
  float remaining = fabsf (goal.x - at.x) + fabsf (goal.y - at.y);
  Heading heading = state % N_HEADINGS;

  if (remaining == 0 && heading == (search->request->entering + 2) % N_HEADINGS)
    return;
  if (remaining == 0 && heading != search->request->entering)
    cost += BEND_COST;
  if (search->cost[state] != 0 && search->cost[state] <= cost)
    return;
  search->cost[state] = cost;
  search->previous[state] = previous;
  g_sequence_insert_sorted (search->frontier,
                            g_memdup2 (&(Visit){ cost + remaining, state }, sizeof (Visit)),
                            compare_visits, NULL);
}

static void
expand (Search *search, int state)
{
  int columns = search->xs->len;
  graphene_point_t at = locate (search, state);

  for (Heading heading = 0; heading < N_HEADINGS; heading++) {
    int column = state / N_HEADINGS % columns + step_x[heading];
    int row = state / N_HEADINGS / columns + step_y[heading];
    int next = (row * columns + column) * N_HEADINGS + heading;
    graphene_point_t to;

    if (column < 0 || column >= columns || row < 0 || row >= (int) search->ys->len ||
        (int) (heading + 2) % N_HEADINGS == state % N_HEADINGS)
      continue;
    to = locate (search, next);
    if (is_clear (search->request, at, to, CLEARANCE))
      reach (search, next, state,
             search->cost[state] + fabsf (to.x - at.x) + fabsf (to.y - at.y) +
                 ((int) heading != state % N_HEADINGS) * BEND_COST);
  }
}

static void
trace_back (const Search *search, int state, GArray *route)
{
  if (search->previous[state] >= 0)
    trace_back (search, search->previous[state], route);
  add_corner (route, locate (search, state));
}

static gboolean
search_lanes (const Request *request, GArray *route)
{
  g_autoptr (GArray) xs = list_lanes (request, TRUE);
  g_autoptr (GArray) ys = list_lanes (request, FALSE);
  g_autofree float *cost = g_new0 (float, xs->len * ys->len * N_HEADINGS);
  g_autofree int *previous = g_new0 (int, xs->len * ys->len * N_HEADINGS);
  g_autoptr (GSequence) frontier = g_sequence_new (g_free);
  Search search = { request, xs, ys, cost, previous, frontier };
  guint column = 0, row = 0;

  g_array_binary_search (xs, &request->start.x, compare_floats, &column);
  g_array_binary_search (ys, &request->start.y, compare_floats, &row);
  reach (&search, (row * xs->len + column) * N_HEADINGS + request->leaving, -1, 1);
  while (!g_sequence_is_empty (frontier)) {
    GSequenceIter *first = g_sequence_get_begin_iter (frontier);
    int state = ((Visit *) g_sequence_get (first))->state;
    graphene_point_t at = locate (&search, state);

    if (at.x == request->goal.x && at.y == request->goal.y) {
      trace_back (&search, state, route);
      return TRUE;
    }
    g_sequence_remove (first);
    expand (&search, state);
  }
  return FALSE;
}

/* Pushes a line to the right, or down, past every node that it meets. Returns its x, or its y. */
static float
push_clear (const Request *request, CwScene *scene, graphene_rect_t line, gboolean rightwards)
{
  float *position = rightwards ? &line.origin.x : &line.origin.y;

  for (gboolean moved = TRUE; moved;) {
    moved = FALSE;
    for (guint i = 0; i < scene->nodes->len; i++) {
      const graphene_rect_t *box = &cw_scene_node_at (scene, i)->box;
      float past = rightwards ? box->origin.x + box->size.width + request->lane_x
                              : box->origin.y + box->size.height + request->lane_y;

      if (cw_rects_meet (&line, box) && past - CLEARANCE > *position) {
        *position = past - CLEARANCE;
        moved = TRUE;
      }
    }
  }
  return *position + CLEARANCE;
}

/* Past too many nodes to search among, one upright lane serves: the nearest that is free. It is
 * reached through the first gap between rows. */
static void
take_long_lane (const Request *request, CwScene *scene, GArray *route)
{
  graphene_point_t start = request->start, goal = request->goal;
  float x =
      push_clear (request, scene,
                  span (GRAPHENE_POINT_INIT (goal.x, start.y), goal, CLEARANCE, ROW_REACH), TRUE);
  float y = push_clear (request, scene,
                        span (start, GRAPHENE_POINT_INIT (x, start.y), 0, CLEARANCE), FALSE);

  add_corner (route, start);
  add_corner (route, GRAPHENE_POINT_INIT (start.x, y));
  add_corner (route, GRAPHENE_POINT_INIT (x, y));
  add_corner (route, GRAPHENE_POINT_INIT (x, goal.y));
  add_corner (route, goal);
}

static gboolean
can_go_straight (const Request *request)
{
  graphene_point_t from = request->from, to = request->to;
  int dx = step_x[request->leaving], dy = step_y[request->leaving];

  if (request->leaving != request->entering ||
      (dx != 0 ? from.y != to.y || to.x <= from.x : from.x != to.x || to.y <= from.y))
    return FALSE;
  return is_clear (request, GRAPHENE_POINT_INIT (from.x + dx, from.y + dy),
                   GRAPHENE_POINT_INIT (to.x - dx, to.y - dy), 0.5f);
}

GArray *
cw_route_edge (CwScene *scene, const CwSceneEdge *edge)
{
  g_autoptr (GArray) obstacles = g_array_new (FALSE, FALSE, sizeof (graphene_rect_t));
  GArray *route = g_array_new (FALSE, FALSE, sizeof (graphene_point_t));
  Request request = { .obstacles = obstacles };
  graphene_rect_t area;

  choose_ends (&request, edge);
  area = span (request.start, request.goal, 2 * SEARCH_MARGIN, SEARCH_MARGIN);
  for (guint i = 0; i < scene->nodes->len; i++)
    if (cw_rects_meet (&cw_scene_node_at (scene, i)->box, &area))
      g_array_append_val (obstacles, cw_scene_node_at (scene, i)->box);

  add_corner (route, request.from);
  if (!can_go_straight (&request) &&
      (obstacles->len > MAX_OBSTACLES || !search_lanes (&request, route)))
    take_long_lane (&request, scene, route);
  add_corner (route, request.to);
  cw_route_keep_apart (scene, edge, route);
  return route;
}
