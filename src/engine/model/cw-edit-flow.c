/* Edits to the flow: inserting, removing and moving blocks. */

#include "model/cw-edit.h"

#include "model/cw-flow.h"

#include <math.h>

typedef struct {
  double left, top, right, bottom;
} Box;

double
cw_snap (double position)
{
  return round (position / CW_GRID) * CW_GRID;
}

static Box
get_box (CwBlock *block)
{
  int width, height;

  cw_block_get_size (block, &width, &height);
  return (Box){ block->x, block->y, block->x + width, block->y + height };
}

static void
shift_below (CwCase *self, double top, double distance, const char *except)
{
  GPtrArray *lists[] = { self->blocks, self->notes };

  for (guint list = 0; list < G_N_ELEMENTS (lists); list++) {
    for (guint i = 0; i < lists[list]->len; i++) {
      CwBlock *block = lists[list]->pdata[i];

      if (block->placed && block->y >= top && g_strcmp0 (block->id, except) != 0)
        cw_case_edit_block (self, block->id)->y += distance;
    }
  }
}

void
cw_edit_make_room (CwCase *self, const char *id)
{
  CwBlock *block = cw_case_get_block (self, id);
  Box box = get_box (block);
  double highest = G_MAXDOUBLE;

  for (guint i = 0; block->placed && i < self->blocks->len; i++) {
    CwBlock *other = self->blocks->pdata[i];
    Box near = get_box (other);

    if (other != block && other->placed && near.left < box.right && near.right > box.left &&
        near.top >= box.top && near.top < box.bottom + CW_RANK_GAP - CW_GRID)
      highest = MIN (highest, near.top);
  }
  if (highest < G_MAXDOUBLE)
    shift_below (self, highest, cw_snap (box.bottom + CW_RANK_GAP - highest), id);
}

/* Success leads down the column, and the other handles to the column on its right. */
static void
place_after (CwCase *self, const char *id, CwBlock *source, CwHandle handle, CwBlock *next)
{
  CwBlock *block = cw_case_edit_block (self, id);
  Box from = get_box (source);
  Box own = get_box (block);

  if (handle == CW_HANDLE_SUCCESS) {
    double y = cw_snap (from.bottom + CW_RANK_GAP);

    cw_block_place (block, cw_snap ((from.left + from.right - own.right + own.left) / 2),
                    next != NULL && next->y > from.bottom ? MIN (y, next->y) : y);
  } else if (next != NULL && next != source && cw_node_type_is_step (next->type) &&
             next->x > from.right) {
    cw_block_place (block, next->x, next->y);
  } else {
    cw_block_place (block, from.right + CW_COLUMN_GAP,
                    handle == CW_HANDLE_BODY ? from.top : cw_snap (from.bottom + CW_RANK_GAP));
  }
  cw_edit_make_room (self, id);
}

void
cw_edit_insert (CwCase *self, const char *id, const char *source, CwHandle handle)
{
  g_autoptr (CwBlock) from = cw_block_ref (cw_case_get_block (self, source));
  CwEdge *edge = cw_case_find_edge (self, source, handle);
  CwBlock *next = edge != NULL               ? cw_case_get_block (self, edge->target)
                  : handle == CW_HANDLE_BODY ? from
                                             : NULL;
  g_autofree char *own_id = g_strdup (id);

  if (next != NULL && cw_block_has_handle (cw_case_get_block (self, id), CW_HANDLE_SUCCESS))
    cw_case_connect (self, id, CW_HANDLE_SUCCESS, next->id);
  cw_case_connect (self, from->id, handle, id);
  if (!cw_case_get_block (self, id)->placed && from->placed)
    place_after (self, own_id, from, handle, next);
}

CwBlock *
cw_edit_find_tail (CwCase *self)
{
  g_autoptr (CwFlow) flow = cw_flow_new (self);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  CwBlock *tail = cw_case_find_first (self, CW_NODE_START);

  while (tail != NULL) {
    CwBlock *next = cw_flow_next (flow, tail, CW_HANDLE_SUCCESS);

    if (next == NULL || !cw_node_type_is_step (next->type) || !g_hash_table_add (seen, next))
      break;
    tail = next;
  }
  return tail;
}

gboolean
cw_edit_can_remove (CwCase *self, CwBlock *block)
{
  return block->type == CW_NODE_NOTE || cw_node_type_is_step (block->type) ||
         cw_case_find_first (self, block->type) != block;
}

typedef struct {
  CwFlow *flow;
  GHashTable *ids;
  GHashTable *bodies; /* of the loops that go */
} Removal;

static gboolean
is_in_body (Removal *removal, CwBlock *loop, CwBlock *block)
{
  if (!g_hash_table_contains (removal->bodies, loop))
    g_hash_table_insert (removal->bodies, loop, cw_flow_dup_body (removal->flow, loop));
  return g_hash_table_contains (g_hash_table_lookup (removal->bodies, loop), block);
}

/* The first block that stays, on the way from @from into @block. */
static CwBlock *
find_survivor (Removal *removal, CwBlock *from, CwBlock *block)
{
  guint steps_left = 2 * g_hash_table_size (removal->ids) + 1;

  while (block != NULL && g_hash_table_contains (removal->ids, block->id)) {
    CwBlock *body = cw_flow_next (removal->flow, block, CW_HANDLE_BODY);
    gboolean enters = body != NULL && body != block && !is_in_body (removal, block, from);

    if (steps_left-- == 0)
      return NULL;
    from = block;
    block = enters ? body : cw_flow_next (removal->flow, block, CW_HANDLE_SUCCESS);
  }
  return block;
}

static void
bridge_gaps (CwCase *self, GHashTable *ids)
{
  g_autoptr (CwFlow) flow = cw_flow_new (self);
  g_autoptr (GHashTable) bodies =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  Removal removal = { flow, ids, bodies };

  for (guint i = 0; i < self->edges->len; i++) {
    CwEdge *old = self->edges->pdata[i];
    CwBlock *source = cw_case_get_block (self, old->source);
    CwBlock *next;
    CwEdge *edge;

    if (g_hash_table_contains (ids, old->source) || !g_hash_table_contains (ids, old->target))
      continue;
    next = find_survivor (&removal, source, cw_case_get_block (self, old->target));
    if (next == NULL || next == source)
      continue;
    edge = cw_edge_new (old->id, old->source, old->handle, next->id);
    edge->extra = cw_value_ref (old->extra);
    self->edges->pdata[i] = edge;
    cw_edge_unref (old);
  }
}

/* Pulls up what lies below @gone, as far as its rows are now empty. */
static void
close_band (CwCase *self, Box gone)
{
  double top = gone.top;
  double below = G_MAXDOUBLE;

  for (guint i = 0; i < self->blocks->len; i++) {
    Box box = get_box (self->blocks->pdata[i]);

    if (box.top >= gone.bottom)
      below = MIN (below, box.top);
    else
      top = MAX (top, box.bottom + CW_RANK_GAP);
  }
  if (below < G_MAXDOUBLE && below > top)
    shift_below (
        self, below,
        -cw_snap (MIN (below, gone.bottom + CW_RANK_GAP) - MIN (top, gone.bottom + CW_RANK_GAP)),
        NULL);
}

void
cw_edit_remove (CwCase *self, GHashTable *ids)
{
  g_autoptr (GHashTable) going = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Box gone = { .top = G_MAXDOUBLE, .bottom = -G_MAXDOUBLE };
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, ids); g_hash_table_iter_next (&iter, &id, NULL);) {
    CwBlock *block = cw_case_get_block (self, id);

    if (block == NULL || !cw_edit_can_remove (self, block))
      continue;
    g_hash_table_add (going, g_strdup (id));
    if (block->placed && cw_node_type_is_step (block->type)) {
      gone.top = MIN (gone.top, block->y);
      gone.bottom = MAX (gone.bottom, get_box (block).bottom);
    }
  }
  bridge_gaps (self, going);
  cw_case_drop_blocks (self, going);
  if (gone.top < gone.bottom)
    close_band (self, gone);
}

void
cw_edit_move (CwCase *self, GHashTable *ids, double dx, double dy)
{
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, ids); g_hash_table_iter_next (&iter, &id, NULL);) {
    CwBlock *block = cw_case_edit_block (self, id);

    if (block != NULL)
      cw_block_place (block, block->x + dx, block->y + dy);
  }
}
