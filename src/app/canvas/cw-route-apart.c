#include "config.h"

#include "canvas/cw-route.h"

#include <math.h>

#define SPACING 5
#define MAX_SHIFTS 6
/* A part may not shrink below the length of an arrow. */
#define SHORTEST_PART 10

/* The line between two points, with a margin on either side but not at its ends. */
static graphene_rect_t
widen (const graphene_point_t *ends, float margin)
{
  float margin_x = ends[0].x == ends[1].x ? margin : 0, margin_y = margin - margin_x;

  return GRAPHENE_RECT_INIT (
      MIN (ends[0].x, ends[1].x) - margin_x, MIN (ends[0].y, ends[1].y) - margin_y,
      fabsf (ends[0].x - ends[1].x) + 2 * margin_x, fabsf (ends[0].y - ends[1].y) + 2 * margin_y);
}

static gboolean
is_taken (CwScene *scene, const CwSceneEdge *edge, const graphene_point_t *ends)
{
  graphene_rect_t band = widen (ends, SPACING - 1);

  for (guint i = 0; i < scene->edges->len; i++) {
    const CwSceneEdge *other = cw_scene_edge_at (scene, i);

    for (guint j = 1;
         other->route != NULL && other->target != edge->target && j < other->route->len; j++) {
      const graphene_point_t *part = &g_array_index (other->route, graphene_point_t, j - 1);
      graphene_rect_t line = widen (part, 0);

      if ((part[0].x == part[1].x) == (ends[0].x == ends[1].x) && cw_rects_meet (&line, &band))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
meets_node (CwScene *scene, const graphene_point_t *ends)
{
  graphene_rect_t band = widen (ends, SPACING - 1);

  for (guint i = 0; i < scene->nodes->len; i++)
    if (cw_rects_meet (&cw_scene_node_at (scene, i)->box, &band))
      return TRUE;
  return FALSE;
}

/* Whether the part from @fixed still goes the same way, and far enough, once its other end moves.
 */
static gboolean
can_follow (graphene_point_t fixed, graphene_point_t from, graphene_point_t to)
{
  float before = from.x - fixed.x + from.y - fixed.y, after = to.x - fixed.x + to.y - fixed.y;

  return before * after > 0 && fabsf (after) >= MIN (fabsf (before), SHORTEST_PART);
}

/* Tries to either side in turn, the nearest first. There is a point before @ends, and one after. */
static void
shift_part (CwScene *scene, const CwSceneEdge *edge, graphene_point_t *ends)
{
  for (int turn = 0; turn < MAX_SHIFTS; turn++) {
    int shift = (turn / 2 + 1) * (turn % 2 == 0 ? -SPACING : SPACING);
    int dx = ends[0].x == ends[1].x ? shift : 0, dy = shift - dx;
    graphene_point_t moved[] = { { ends[0].x + dx, ends[0].y + dy },
                                 { ends[1].x + dx, ends[1].y + dy } };

    if (can_follow (ends[-1], ends[0], moved[0]) && can_follow (ends[2], ends[1], moved[1]) &&
        !is_taken (scene, edge, moved) && !meets_node (scene, moved)) {
      ends[0] = moved[0];
      ends[1] = moved[1];
      return;
    }
  }
}

void
cw_route_keep_apart (CwScene *scene, const CwSceneEdge *edge, GArray *route)
{
  /* The first and the last part are fixed by their ports. */
  for (guint i = 1; i + 2 < route->len; i++)
    if (is_taken (scene, edge, &g_array_index (route, graphene_point_t, i)))
      shift_part (scene, edge, &g_array_index (route, graphene_point_t, i));
}
