#include "cw-test.h"

#include "canvas/cw-scene.h"

#define COLUMNS 4
#define EDGES 40

/* Whether a part of the route passes through the inside of a node. */
static gboolean
crosses (CwScene *scene, graphene_point_t a, graphene_point_t b)
{
  graphene_rect_t line =
      GRAPHENE_RECT_INIT (MIN (a.x, b.x), MIN (a.y, b.y), ABS (a.x - b.x), ABS (a.y - b.y));

  for (guint i = 0; i < scene->nodes->len; i++)
    if (cw_rects_meet (&line, &cw_scene_node_at (scene, i)->box))
      return TRUE;
  return FALSE;
}

/* Nodes of several heights in rows and columns, as layout leaves them, joined at random. */
static CwScene *
make_scene (GRand *random, guint rows)
{
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  CwScene *scene = cw_scene_new (ids, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < rows * COLUMNS; i++) {
    guint row = i / COLUMNS;
    gboolean is_loop = g_rand_int_range (random, 0, 5) == 0;
    CwSceneNode node = { .handles = is_loop ? 7 : 3,
                         .box = GRAPHENE_RECT_INIT (
                             i % COLUMNS * 368, row * 160, CW_BLOCK_WIDTH,
                             is_loop ? 88 : 48 + 36 * g_rand_int_range (random, 0, 3)) };

    g_ptr_array_add (ids, g_strdup_printf ("n%u", i));
    node.id = ids->pdata[i];
    cw_scene_add_node (scene, &node);
  }
  for (guint i = 0; i < EDGES; i++) {
    CwSceneNode *source = cw_scene_node_at (scene, g_rand_int_range (random, 0, ids->len));

    cw_scene_add_edge (scene, source->id,
                       g_rand_int_range (random, 0, source->handles == 7 ? 3 : 2),
                       ids->pdata[g_rand_int_range (random, 0, ids->len)], NULL);
  }
  return scene;
}

static void
test_routes_go_around_nodes (void)
{
  for (guint seed = 0; seed < 20; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (CwScene) scene = make_scene (random, seed % 2 ? 5 : 40);

    for (guint i = 0; i < scene->edges->len; i++) {
      CwSceneEdge *edge = cw_scene_edge_at (scene, i);
      GArray *route = cw_scene_get_route (scene, edge);
      const graphene_point_t *points = &g_array_index (route, graphene_point_t, 0);
      graphene_point_t port = cw_scene_node_get_port (edge->source, edge->handle);

      g_assert_true (graphene_point_equal (&points[0], &port));
      g_assert_true (graphene_rect_contains_point (&edge->target->box, &points[route->len - 1]));
      for (guint j = 1; j < route->len; j++) {
        g_assert_true (points[j - 1].x == points[j].x || points[j - 1].y == points[j].y);
        if (crosses (scene, points[j - 1], points[j]))
          g_error ("With seed %u, the edge from %s to %s crosses a node", seed, edge->source->id,
                   edge->target->id);
      }
    }
  }
}

/* Between two rows of four nodes, each edge leads to the node below the one @targets names. */
static void
check_gap (const char *targets, CwHandle handle)
{
  static const char *const ids[] = { "0", "1", "2", "3", "a", "b", "c", "d" };
  g_autoptr (CwScene) scene = cw_scene_new (NULL, g_free);
  graphene_rect_t levels[COLUMNS];

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    cw_scene_add_node (
        scene, &(CwSceneNode){ .id = ids[i],
                               .handles = 3,
                               .box = GRAPHENE_RECT_INIT (i % COLUMNS * 368, i < COLUMNS ? 0 : 88,
                                                          CW_BLOCK_WIDTH, 48) });
  for (guint i = 0; i < COLUMNS; i++)
    cw_scene_add_edge (scene, ids[i], handle, ids[COLUMNS + targets[i] - '0'], NULL);
  for (guint i = 0; i < COLUMNS; i++) {
    GArray *route = cw_scene_get_route (scene, cw_scene_edge_at (scene, i));
    const graphene_point_t *points = &g_array_index (route, graphene_point_t, 0);

    g_assert_cmpuint (route->len, ==, 4);
    levels[i] = GRAPHENE_RECT_INIT (MIN (points[1].x, points[2].x), points[1].y,
                                    ABS (points[1].x - points[2].x), 4);
    for (guint j = 0; j < i; j++)
      g_assert_false (cw_rects_meet (&levels[i], &levels[j]));
  }
}

static void
test_crossing_edges_keep_apart (void)
{
  static const char *const targets[] = { "1032", "2301", "3210", "1230", "3012" };

  for (guint i = 0; i < G_N_ELEMENTS (targets); i++) {
    check_gap (targets[i], CW_HANDLE_SUCCESS);
    check_gap (targets[i], CW_HANDLE_FAILURE);
  }
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/route/routes-go-around-nodes", test_routes_go_around_nodes);
  g_test_add_func ("/route/crossing-edges-keep-apart", test_crossing_edges_keep_apart);
  return g_test_run ();
}
