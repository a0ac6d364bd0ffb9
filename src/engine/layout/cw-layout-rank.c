/* Rows come from graphviz's dot, which makes the edges as short as they can be. Only its first
 * phase runs: the later ones add a node for each row that an edge crosses, and take many seconds
 * on a hundred long edges. */

#include "layout/cw-layout-rank.h"

#include <gvc.h>

/* Dot cannot be interrupted, and its time grows faster than the graph. */
#define MAX_DOT_RULES 3000

typedef struct {
  guint n_nodes;
  GArray *rules;
  GCancellable *cancellable;
  guint *rows;
  GAsyncQueue *done;
} Job;

/* Older versions of cgraph want strings that are not const. */
static Agsym_t *
declare (Agraph_t *graph, int kind, const char *name, const char *value)
{
  return agattr (graph, kind, (char *) name, (char *) value);
}

static void
add_rules (Agraph_t *graph, Agnode_t **nodes, const Job *job)
{
  Agsym_t *minlen = declare (graph, AGEDGE, "minlen", "1");
  Agsym_t *weight = declare (graph, AGEDGE, "weight", "4");
  g_autofree guint *n_above = g_new0 (guint, job->n_nodes);

  for (guint i = 0; i < job->rules->len; i++)
    n_above[g_array_index (job->rules, CwRankRule, i).below]++;
  for (guint i = 0; i < job->rules->len; i++) {
    const CwRankRule *rule = &g_array_index (job->rules, CwRankRule, i);
    Agedge_t *edge = agedge (graph, nodes[rule->above], nodes[rule->below], NULL, TRUE);
    char distance[16];

    g_snprintf (distance, sizeof distance, "%u", rule->distance);
    agxset (edge, minlen, distance);
    /* Where branches of unequal length meet, the slack goes into the last edge. */
    if (n_above[rule->below] > 1)
      agxset (edge, weight, (char *) "1");
  }
}

static void
ask_dot (GVC_t *context, Job *job)
{
  Agraph_t *graph = agopen ((char *) "flow", Agdirected, NULL);
  g_autofree Agnode_t **nodes = g_new (Agnode_t *, job->n_nodes);

  declare (graph, AGRAPH, "phase", "1");
  declare (graph, AGNODE, "label", "");
  declare (graph, AGNODE, "shape", "point");
  for (guint i = 0; i < job->n_nodes; i++) {
    char name[16];

    g_snprintf (name, sizeof name, "%u", i);
    nodes[i] = agnode (graph, name, TRUE);
  }
  add_rules (graph, nodes, job);

  if (gvLayout (context, graph, "dot") == 0) {
    for (guint i = 0; i < job->n_nodes; i++)
      job->rows[i] = MAX (ND_rank (nodes[i]), 0);
    gvFreeLayout (context, graph);
  }
  agclose (graph);
}

static void
run_job (gpointer data, gpointer context_slot)
{
  GVC_t **context = context_slot;
  Job *job = data;
  g_autoptr (GAsyncQueue) done = g_async_queue_ref (job->done);

  if (*context == NULL)
    *context = gvContext ();
  if (!g_cancellable_is_cancelled (job->cancellable))
    ask_dot (*context, job);
  g_async_queue_push (done, job);
}

/* Graphviz keeps its state in globals, so the whole process has one thread for it. */
static gpointer
start_thread (gpointer data)
{
  return g_thread_pool_new (run_job, g_new0 (GVC_t *, 1), 1, TRUE, NULL);
}

guint *
cw_layout_rank (guint n_nodes, GArray *rules, GCancellable *cancellable)
{
  static GOnce thread = G_ONCE_INIT;
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  Job job = { n_nodes, rules, cancellable, g_new0 (guint, n_nodes), done };

  if (rules->len > 0 && MAX (rules->len, n_nodes) <= MAX_DOT_RULES) {
    g_thread_pool_push (g_once (&thread, start_thread, NULL), &job, NULL);
    g_async_queue_pop (done);
  }

  /* This changes nothing after dot. Without it, each node goes as high as it may. */
  for (guint i = 0; i < rules->len; i++) {
    const CwRankRule *rule = &g_array_index (rules, CwRankRule, i);

    job.rows[rule->below] = MAX (job.rows[rule->below], job.rows[rule->above] + rule->distance);
  }
  return job.rows;
}
