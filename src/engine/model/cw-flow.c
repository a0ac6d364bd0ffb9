#include "model/cw-flow.h"

typedef struct {
  CwBlock *next[CW_N_HANDLES];
  GSList *previous;
} Joints;

struct _CwFlow {
  CwCase *test;
  GHashTable *joints; /* CwBlock → Joints */
};

static void
joints_free (gpointer data)
{
  g_slist_free (((Joints *) data)->previous);
  g_free (data);
}

CwFlow *
cw_flow_new (CwCase *test)
{
  CwFlow *self = g_new0 (CwFlow, 1);

  self->test = cw_case_ref (test);
  self->joints = g_hash_table_new_full (NULL, NULL, NULL, joints_free);
  for (guint i = 0; i < test->blocks->len; i++)
    g_hash_table_insert (self->joints, test->blocks->pdata[i], g_new0 (Joints, 1));

  for (guint i = 0; i < test->edges->len; i++) {
    CwEdge *edge = test->edges->pdata[i];
    CwBlock *source = cw_case_get_block (test, edge->source);
    CwBlock *target = cw_case_get_block (test, edge->target);
    Joints *from = g_hash_table_lookup (self->joints, source);
    Joints *to = g_hash_table_lookup (self->joints, target);

    if (from == NULL || to == NULL || from->next[edge->handle] != NULL ||
        !cw_block_has_handle (source, edge->handle))
      continue;
    from->next[edge->handle] = target;
    to->previous = g_slist_prepend (to->previous, source);
  }
  return self;
}

void
cw_flow_free (CwFlow *self)
{
  g_hash_table_unref (self->joints);
  cw_case_unref (self->test);
  g_free (self);
}

CwBlock *
cw_flow_next (CwFlow *self, CwBlock *block, CwHandle handle)
{
  Joints *joints = g_hash_table_lookup (self->joints, block);

  return joints != NULL ? joints->next[handle] : NULL;
}

static void
visit (GHashTable *seen, GPtrArray *waiting, CwBlock *block, GHashTable *barred)
{
  if (block != NULL && (barred == NULL || !g_hash_table_contains (barred, block)) &&
      g_hash_table_add (seen, block))
    g_ptr_array_add (waiting, block);
}

/* Adds to @seen what edges lead to from the blocks in @waiting, but for those @barred. */
static void
spread (CwFlow *self, GHashTable *seen, GPtrArray *waiting, GHashTable *barred)
{
  while (waiting->len > 0) {
    CwBlock *block = g_ptr_array_steal_index_fast (waiting, waiting->len - 1);

    for (CwHandle handle = 0; handle < CW_N_HANDLES; handle++)
      visit (seen, waiting, cw_flow_next (self, block, handle), barred);
  }
}

GHashTable *
cw_flow_dup_after (CwFlow *self, CwBlock *block)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  GHashTable *seen = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (waiting, block);
  spread (self, seen, waiting, NULL);
  return seen;
}

GHashTable *
cw_flow_dup_before_any (CwFlow *self, GPtrArray *blocks)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  GHashTable *seen = g_hash_table_new (NULL, NULL);

  g_ptr_array_extend (waiting, blocks, NULL, NULL);
  while (waiting->len > 0) {
    Joints *joints = g_hash_table_lookup (self->joints,
                                          g_ptr_array_steal_index_fast (waiting, waiting->len - 1));

    for (GSList *link = joints != NULL ? joints->previous : NULL; link != NULL; link = link->next)
      visit (seen, waiting, link->data, NULL);
  }
  return seen;
}

GHashTable *
cw_flow_dup_before (CwFlow *self, CwBlock *block)
{
  g_autoptr (GPtrArray) blocks = g_ptr_array_new ();

  g_ptr_array_add (blocks, block);
  return cw_flow_dup_before_any (self, blocks);
}

GHashTable *
cw_flow_dup_body (CwFlow *self, CwBlock *loop)
{
  g_autoptr (GHashTable) outside = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  GHashTable *body = g_hash_table_new (NULL, NULL);

  g_hash_table_add (outside, loop);
  visit (outside, waiting, cw_case_find_first (self->test, CW_NODE_START), NULL);
  visit (outside, waiting, cw_flow_next (self, loop, CW_HANDLE_SUCCESS), NULL);
  visit (outside, waiting, cw_flow_next (self, loop, CW_HANDLE_FAILURE), NULL);
  spread (self, outside, waiting, NULL);

  visit (body, waiting, cw_flow_next (self, loop, CW_HANDLE_BODY), outside);
  spread (self, body, waiting, outside);
  return body;
}

gboolean
cw_flow_leads_to (CwFlow *self, CwBlock *from, CwBlock *to)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  /* Breadth first, since what is asked about is nearly always close by. */
  g_ptr_array_add (queue, from);
  for (guint head = 0; head < queue->len && !g_hash_table_contains (seen, to); head++)
    for (CwHandle handle = 0; handle < CW_N_HANDLES; handle++)
      visit (seen, queue, cw_flow_next (self, queue->pdata[head], handle), NULL);
  return g_hash_table_contains (seen, to);
}
