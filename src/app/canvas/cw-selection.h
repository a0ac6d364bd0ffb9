#pragma once

#include "model/cw-block.h"

G_BEGIN_DECLS

/* What is selected in a graph: some nodes by id, or one edge. It emits "changed". */
#define CW_TYPE_SELECTION (cw_selection_get_type ())
G_DECLARE_FINAL_TYPE (CwSelection, cw_selection, CW, SELECTION, GObject)

CwSelection *cw_selection_new (void);

/* A set of ids, borrowed until the next change. */
GHashTable *cw_selection_get_ids (CwSelection *self);
gboolean cw_selection_contains (CwSelection *self, const char *id);
/* NULL unless exactly one node is selected. */
const char *cw_selection_get_single (CwSelection *self);
/* The id of the selected edge's source, or NULL. */
const char *cw_selection_get_edge (CwSelection *self, CwHandle *handle);

/* NULL selects nothing. */
void cw_selection_select (CwSelection *self, const char *id);
void cw_selection_select_many (CwSelection *self, GPtrArray *ids);
void cw_selection_toggle (CwSelection *self, const char *id);
void cw_selection_select_edge (CwSelection *self, const char *source, CwHandle handle);

/* Copies of the ids. */
GPtrArray *cw_selection_list (CwSelection *self);

G_END_DECLS
