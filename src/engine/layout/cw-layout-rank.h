#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The node @below is at least @distance rows under the node @above. */
typedef struct {
  guint above, below;
  guint distance;
} CwRankRule;

/* The row of each node, from 0. Every rule that ends at a node must come before those that start
 * from it. The rows are valid, though perhaps less tidy, if @cancellable is cancelled. */
guint *cw_layout_rank (guint n_nodes, GArray *rules, GCancellable *cancellable);

G_END_DECLS
