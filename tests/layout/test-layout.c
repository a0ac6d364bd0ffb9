#include "cw-test.h"
#include "layout/cw-layout.h"

#define WIDTH 272
#define HEIGHT 48

typedef struct {
  GArray *nodes, *edges, *points;
} Flow;

static void
flow_clear (Flow *flow)
{
  g_array_unref (flow->nodes);
  g_array_unref (flow->edges);
  g_clear_pointer (&flow->points, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flow, flow_clear)

static Flow
flow_new (void)
{
  return (Flow){ g_array_new (FALSE, FALSE, sizeof (CwLayoutNode)),
                 g_array_new (FALSE, FALSE, sizeof (CwLayoutEdge)) };
}

static guint
add_node (Flow *flow, int width, int height, CwLayoutRole role)
{
  CwLayoutNode node = { width, height, role };

  return g_array_append_val (flow->nodes, node)->len - 1;
}

static void
add_edge (Flow *flow, guint source, guint target, CwLayoutEdgeKind kind)
{
  CwLayoutEdge edge = { source, target, kind };

  g_array_append_val (flow->edges, edge);
}

static void
assert_apart (const Flow *flow)
{
  const CwLayoutNode *nodes = (CwLayoutNode *) flow->nodes->data;
  const CwLayoutPoint *at = (CwLayoutPoint *) flow->points->data;

  g_assert_cmpuint (flow->points->len, ==, flow->nodes->len);
  for (guint a = 0; a < flow->nodes->len; a++) {
    g_assert_true (at[a].x >= 0 && at[a].x % 8 == 0 && at[a].y >= 0 && at[a].y % 8 == 0);
    for (guint b = 0; b < a; b++)
      g_assert_true (
          at[a].y >= at[b].y + nodes[b].height + 40 || at[b].y >= at[a].y + nodes[a].height + 40 ||
          at[a].x >= at[b].x + nodes[b].width + 96 || at[b].x >= at[a].x + nodes[a].width + 96);
  }
}

/* In @edges, ">" is the next step, "!" a branch and "*" a body. S, E and F are the terminals. Each
 * word of @picture is a row, with a letter or a dot for each column. */
static void
assert_picture (const char *edges, const char *picture)
{
  g_auto (GStrv) rows = g_strsplit (picture, " ", -1);
  g_autoptr (GString) names = g_string_new (NULL);
  g_auto (Flow) flow = flow_new ();

  for (const char *c = picture; *c != '\0'; c++)
    if (g_ascii_isalpha (*c)) {
      const char *terminal = strchr (" SEF", *c);

      g_string_append_c (names, *c);
      add_node (&flow, WIDTH, HEIGHT,
                terminal != NULL ? 4 - strlen (terminal) : CW_LAYOUT_NODE_STEP);
    }
  for (const char *c = edges; *c != '\0'; c++)
    if (strchr (">!*", *c) != NULL)
      add_edge (&flow, strchr (names->str, c[-1]) - names->str,
                strchr (names->str, c[1]) - names->str, 3 - strlen (strchr (">!*", *c)));

  flow.points = cw_layout (flow.nodes, flow.edges, NULL, NULL);
  assert_apart (&flow);
  for (guint i = 0; i < names->len; i++) {
    CwLayoutPoint point = g_array_index (flow.points, CwLayoutPoint, i);
    guint row = point.y / (HEIGHT + CW_LAYOUT_ROW_GAP),
          column = point.x / (WIDTH + CW_LAYOUT_COLUMN_GAP);

    if (row >= g_strv_length (rows) || column >= strlen (rows[row]) ||
        rows[row][column] != names->str[i])
      g_error ("%s: %c is at row %u, column %u", edges, names->str[i], row, column);
  }
}

static void
test_shapes (void)
{
  assert_picture ("", "");
  assert_picture ("", "S EF");
  assert_picture ("S>a>b>E a!F b!F", "S a b EF");
  assert_picture ("S>l>c>E l*a>b>l", "S la .b c EF");
  assert_picture ("S>l>E l*a>m>l m*b>c>m", "S la .mb ..c E.F");
  assert_picture ("S>i>a>j>E i!b>c>d>j", "S i ab .c .d j EF");
  assert_picture ("S>i>a>b>c>j>E i!d>j", "S i ad b c j EF");
  assert_picture ("S>a>b>c>E c!a", "S a b c EF");
  assert_picture ("S>a>b>E a!c>d>F", "S a bc Ed .F");
  /* Only dot pulls a stray block down to the one that it leads to. */
  assert_picture ("S>a>b>E x>b", "S ax b EF");
}

static void
test_terminals_are_centred (void)
{
  g_auto (Flow) flow = flow_new ();

  add_node (&flow, 112, 32, CW_LAYOUT_NODE_START);
  add_edge (&flow, 0, add_node (&flow, WIDTH, HEIGHT, CW_LAYOUT_NODE_STEP), CW_LAYOUT_EDGE_NEXT);
  flow.points = cw_layout (flow.nodes, flow.edges, NULL, NULL);
  g_assert_cmpint (g_array_index (flow.points, CwLayoutPoint, 0).x + 112 / 2, ==, WIDTH / 2);
}

static void
test_any_graph (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < 300; round++) {
    g_auto (Flow) flow = flow_new ();
    int length = g_rand_int_range (random, 1, 30);

    for (int i = 0; i < length; i++)
      add_node (&flow, g_rand_int_range (random, 20, 300), g_rand_int_range (random, 20, 200),
                g_rand_boolean (random) ? CW_LAYOUT_NODE_STEP : g_rand_int_range (random, 0, 4));
    for (int i = g_rand_int_range (random, 0, 3 * length); i > 0; i--)
      add_edge (&flow, g_rand_int_range (random, 0, length), g_rand_int_range (random, 0, length),
                g_rand_int_range (random, 0, 3));
    flow.points = cw_layout (flow.nodes, flow.edges, NULL, NULL);
    assert_apart (&flow);
  }
}

/* Every step has an edge to FAILURE, or a long one to the last step. */
static void
test_long_edges (gconstpointer data)
{
  guint length = GPOINTER_TO_UINT (data);
  g_auto (Flow) flow = flow_new ();

  for (guint i = 0; i <= length; i++)
    add_node (&flow, WIDTH, HEIGHT, i < length ? CW_LAYOUT_NODE_STEP : CW_LAYOUT_NODE_FAILURE);
  for (guint i = 0; i + 1 < length; i++) {
    add_edge (&flow, i, i + 1, CW_LAYOUT_EDGE_NEXT);
    add_edge (&flow, i, length - i % 2, CW_LAYOUT_EDGE_BRANCH);
  }
  flow.points = cw_layout (flow.nodes, flow.edges, NULL, NULL);
  for (guint i = 0; i < length; i++) {
    g_assert_cmpint (g_array_index (flow.points, CwLayoutPoint, i).x, ==, 0);
    g_assert_cmpint (g_array_index (flow.points, CwLayoutPoint, i).y, ==,
                     i * (HEIGHT + CW_LAYOUT_ROW_GAP));
  }
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/layout/shapes", test_shapes);
  g_test_add_func ("/layout/terminals-are-centred", test_terminals_are_centred);
  g_test_add_func ("/layout/any-graph", test_any_graph);
  g_test_add_data_func ("/layout/long-edges/1000", GUINT_TO_POINTER (1000), test_long_edges);
  g_test_add_data_func ("/layout/long-edges/20000", GUINT_TO_POINTER (20000), test_long_edges);
  return g_test_run ();
}
