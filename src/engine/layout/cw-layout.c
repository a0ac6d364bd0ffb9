#include "layout/cw-layout.h"

#include "layout/cw-layout-rank.h"

#define NONE G_MAXUINT

typedef struct {
  CwLayoutNode node;
  guint first_edge, end_edge; /* its exits, among the sorted edges */
  guint next_edge;            /* the search's place among them */
  gboolean seen, entered;
  guint parent; /* the node from which the search found it */
  guint order;  /* an edge that leads to a lower order closes a cycle */
  guint chain;
  guint row, column;
} Vertex;

/* Nodes that follow each other down one column. */
typedef struct {
  guint head, tail;
  guint column;
} Chain;

typedef struct {
  guint length;
  Vertex *vertices;
  GArray *edges;  /* by source, then kind */
  guint *ordered; /* the vertices, by order */
  GArray *chains;
  guint n_rows, n_columns;
} Graph;

static void
graph_clear (Graph *graph)
{
  g_free (graph->vertices);
  g_free (graph->ordered);
  g_array_unref (graph->edges);
  g_array_unref (graph->chains);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, graph_clear)

static const CwLayoutEdge *
edge_at (const Graph *graph, guint index)
{
  return &g_array_index (graph->edges, CwLayoutEdge, index);
}

static gboolean
is_failure (const Graph *graph, guint index)
{
  return graph->vertices[index].node.role == CW_LAYOUT_NODE_FAILURE;
}

static gboolean
leads_down (const Graph *graph, guint source, guint target)
{
  return target != NONE && graph->vertices[source].order < graph->vertices[target].order;
}

static guint
follow (const Graph *graph, guint index, CwLayoutEdgeKind kind)
{
  for (guint i = graph->vertices[index].first_edge; i < graph->vertices[index].end_edge; i++)
    if (edge_at (graph, i)->kind == kind)
      return edge_at (graph, i)->target;
  return NONE;
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const CwLayoutEdge *first = a, *second = b;

  if (first->source != second->source)
    return first->source < second->source ? -1 : 1;
  return (int) first->kind - (int) second->kind;
}

static void
read_graph (Graph *graph, GArray *nodes, GArray *edges)
{
  graph->length = nodes->len;
  graph->vertices = g_new0 (Vertex, nodes->len);
  graph->ordered = g_new0 (guint, nodes->len);
  graph->edges = g_array_new (FALSE, FALSE, sizeof (CwLayoutEdge));
  graph->chains = g_array_new (FALSE, FALSE, sizeof (Chain));
  for (guint i = 0; i < nodes->len; i++)
    graph->vertices[i] =
        (Vertex){ g_array_index (nodes, CwLayoutNode, i), .parent = NONE, .chain = NONE };

  for (guint i = 0; i < edges->len; i++) {
    CwLayoutEdge edge = g_array_index (edges, CwLayoutEdge, i);

    if (MAX (edge.source, edge.target) < nodes->len && !is_failure (graph, edge.source) &&
        !is_failure (graph, edge.target))
      g_array_append_val (graph->edges, edge);
  }
  g_array_sort (graph->edges, compare_edges);
  for (guint i = 0; i < graph->edges->len; i++) {
    Vertex *source = &graph->vertices[edge_at (graph, i)->source];

    if (source->end_edge == 0)
      source->first_edge = source->next_edge = i;
    source->end_edge = i + 1;
    graph->vertices[edge_at (graph, i)->target].entered = TRUE;
  }
}

/* A depth-first search that takes the main flow first, and numbers nodes backwards as it leaves
 * them. A loop's body therefore comes before whatever follows the loop. */
static void
search (Graph *graph, guint root, guint *n_left)
{
  if (graph->vertices[root].seen)
    return;
  graph->vertices[root].seen = TRUE;
  for (guint at = root; at != NONE;) {
    Vertex *vertex = &graph->vertices[at];

    if (vertex->next_edge < vertex->end_edge) {
      guint target = edge_at (graph, vertex->next_edge++)->target;

      if (!graph->vertices[target].seen) {
        graph->vertices[target].seen = TRUE;
        graph->vertices[target].parent = at;
        at = target;
      }
    } else {
      vertex->order = --*n_left;
      graph->ordered[vertex->order] = at;
      at = vertex->parent;
    }
  }
}

static void
order_vertices (Graph *graph, guint start)
{
  guint n_left = graph->length;

  search (graph, start, &n_left);
  for (guint i = 0; i < graph->length; i++)
    if (!graph->vertices[i].entered)
      search (graph, i, &n_left);
  for (guint i = 0; i < graph->length; i++)
    search (graph, i, &n_left);
}

static void
add_chain (Graph *graph, guint head)
{
  Chain chain = { head, head };

  for (guint at = head;; chain.tail = at) {
    graph->vertices[at].chain = graph->chains->len;
    at = follow (graph, at, CW_LAYOUT_EDGE_NEXT);
    if (!leads_down (graph, chain.tail, at) || graph->vertices[at].chain != NONE)
      break;
  }
  g_array_append_val (graph->chains, chain);
}

static gboolean
is_loose_end (const Vertex *vertex)
{
  return vertex->node.role == CW_LAYOUT_NODE_SUCCESS && !vertex->entered && vertex->end_edge == 0;
}

static void
find_chains (Graph *graph, guint start)
{
  if (!is_failure (graph, start))
    add_chain (graph, start);
  for (guint i = 0; i < graph->length; i++) {
    guint index = graph->ordered[i];

    if (graph->vertices[index].chain == NONE && !is_failure (graph, index) &&
        !is_loose_end (&graph->vertices[index]))
      add_chain (graph, index);
  }
}

/* An edge back to a loop stands for one to what follows the loop, which must be below the body. */
static guint
find_target_below (const Graph *graph, const CwLayoutEdge *edge)
{
  guint from = edge->source, target = edge->target;

  while (target != NONE && !leads_down (graph, edge->source, target)) {
    if (!leads_down (graph, target, from) || follow (graph, target, CW_LAYOUT_EDGE_BODY) == NONE)
      return NONE;
    from = target;
    target = follow (graph, target, CW_LAYOUT_EDGE_NEXT);
  }
  return target;
}

static void
assign_rows (Graph *graph, GCancellable *cancellable)
{
  g_autoptr (GArray) rules = g_array_new (FALSE, FALSE, sizeof (CwRankRule));
  g_autofree guint *rows = NULL;

  for (guint i = 0; i < graph->length; i++) {
    const Vertex *vertex = &graph->vertices[graph->ordered[i]];

    for (guint k = vertex->first_edge; k < vertex->end_edge; k++) {
      const CwLayoutEdge *edge = edge_at (graph, k);
      CwRankRule rule = { edge->source, find_target_below (graph, edge),
                          edge->kind != CW_LAYOUT_EDGE_BODY };

      if (rule.below != NONE)
        g_array_append_val (rules, rule);
    }
  }
  rows = cw_layout_rank (graph->length, rules, cancellable);
  for (guint i = 0; i < graph->length; i++) {
    graph->vertices[i].row = rows[i];
    if (graph->vertices[i].chain != NONE)
      graph->n_rows = MAX (graph->n_rows, rows[i] + 1);
  }
}

static int
compare_tops (gconstpointer a, gconstpointer b, gpointer data)
{
  const Graph *graph = data;

  return (int) graph->vertices[(*(Chain *const *) a)->head].row -
         (int) graph->vertices[(*(Chain *const *) b)->head].row;
}

/* From the top down, each chain takes the first column that is free, right of the one it left. */
static void
assign_columns (Graph *graph, guint *free_from)
{
  g_autoptr (GPtrArray) by_top = g_ptr_array_new ();
  Chain *chains = (Chain *) graph->chains->data;

  for (guint i = 0; i < graph->chains->len; i++)
    g_ptr_array_add (by_top, &chains[i]);
  g_ptr_array_sort_with_data (by_top, compare_tops, graph);
  for (guint i = 0; i < by_top->len; i++) {
    Chain *chain = by_top->pdata[i];
    const Vertex *head = &graph->vertices[chain->head];

    if (chain != chains)
      chain->column =
          head->parent != NONE ? chains[graph->vertices[head->parent].chain].column + 1 : 1;
    while (free_from[chain->column] > head->row)
      chain->column++;
    free_from[chain->column] = graph->vertices[chain->tail].row + 1;
    graph->n_columns = MAX (graph->n_columns, chain->column + 1);
  }
  for (guint i = 0; i < graph->length; i++)
    if (graph->vertices[i].chain != NONE)
      graph->vertices[i].column = chains[graph->vertices[i].chain].column;
}

/* Puts the nodes of @role that are in no chain on the last row, or under it. */
static void
place_ends (Graph *graph, CwLayoutRole role, guint column, guint *free_from)
{
  for (guint i = 0; i < graph->length; i++) {
    Vertex *vertex = &graph->vertices[i];

    if (vertex->node.role != role || vertex->chain != NONE)
      continue;
    vertex->column = column;
    vertex->row = MAX (free_from[column], MAX (graph->n_rows, 1) - 1);
    free_from[column] = graph->n_rows = vertex->row + 1;
    graph->n_columns = MAX (graph->n_columns, column + 1);
  }
}

static int
round_up (int length)
{
  return (length + CW_LAYOUT_GRID - 1) / CW_LAYOUT_GRID * CW_LAYOUT_GRID;
}

static GArray *
to_points (const Graph *graph)
{
  GArray *points = g_array_sized_new (FALSE, FALSE, sizeof (CwLayoutPoint), graph->length);
  g_autofree int *tops = g_new0 (int, graph->n_rows + 1);
  int width = 0;

  for (guint i = 0; i < graph->length; i++) {
    const Vertex *vertex = &graph->vertices[i];

    width = MAX (width, round_up (vertex->node.width));
    tops[vertex->row + 1] =
        MAX (tops[vertex->row + 1], round_up (vertex->node.height) + CW_LAYOUT_ROW_GAP);
  }
  for (guint row = 1; row <= graph->n_rows; row++)
    tops[row] += tops[row - 1];
  for (guint i = 0; i < graph->length; i++) {
    const Vertex *vertex = &graph->vertices[i];
    int indent = (width - vertex->node.width) / 2 / CW_LAYOUT_GRID * CW_LAYOUT_GRID;
    CwLayoutPoint point = { (int) vertex->column * (width + CW_LAYOUT_COLUMN_GAP) + indent,
                            tops[vertex->row] };

    g_array_append_val (points, point);
  }
  return points;
}

GArray *
cw_layout (GArray *nodes, GArray *edges, GCancellable *cancellable, GError **error)
{
  g_autofree guint *free_from = g_new0 (guint, nodes->len + 2); /* by column, its first free row */
  g_auto (Graph) graph = { 0 };
  guint start = 0;

  read_graph (&graph, nodes, edges);
  for (guint i = nodes->len; i-- > 0;)
    if (graph.vertices[i].node.role == CW_LAYOUT_NODE_START)
      start = i;
  if (nodes->len > 0) {
    order_vertices (&graph, start);
    find_chains (&graph, start);
    assign_rows (&graph, cancellable);
    assign_columns (&graph, free_from);
    place_ends (&graph, CW_LAYOUT_NODE_SUCCESS, 0, free_from);
    place_ends (&graph, CW_LAYOUT_NODE_FAILURE, MAX (graph.n_columns, 2) - 1, free_from);
  }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : to_points (&graph);
}
