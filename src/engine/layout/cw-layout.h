#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Lays out a flow from top to bottom. The main flow is a straight column. A loop's body starts
 * beside the loop, a branch one row below its source, each in a column further right. Nothing
 * overlaps, and edges are left for the canvas to route through the gaps. */

#define CW_LAYOUT_GRID 8
#define CW_LAYOUT_ROW_GAP 40
#define CW_LAYOUT_COLUMN_GAP 96

typedef enum {
  CW_LAYOUT_NODE_STEP,
  CW_LAYOUT_NODE_START,   /* heads the main column; with none, the first node does */
  CW_LAYOUT_NODE_SUCCESS, /* ends the main column, if no edge leads to it */
  CW_LAYOUT_NODE_FAILURE, /* goes to the bottom right, whatever leads to it */
} CwLayoutRole;

typedef enum {
  CW_LAYOUT_EDGE_NEXT,
  CW_LAYOUT_EDGE_BRANCH,
  CW_LAYOUT_EDGE_BODY,
} CwLayoutEdgeKind;

typedef struct {
  int width, height;
  CwLayoutRole role;
} CwLayoutNode;

typedef struct {
  guint source, target; /* indexes of nodes */
  CwLayoutEdgeKind kind;
} CwLayoutEdge;

/* A node's top left corner: on the grid, and never negative. */
typedef struct {
  int x, y;
} CwLayoutPoint;

/* Takes arrays of CwLayoutNode and CwLayoutEdge, and returns a CwLayoutPoint for each node. Any
 * thread may call it. It blocks, and fails only when cancelled. */
GArray *cw_layout (GArray *nodes, GArray *edges, GCancellable *cancellable, GError **error);

G_END_DECLS
