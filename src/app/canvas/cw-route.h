#pragma once

#include "canvas/cw-scene.h"

G_BEGIN_DECLS

/* The corners of a line from the edge's port to its target, level or upright in each part, that
 * goes around the nodes in its way. An array of at least two graphene_point_t. */
GArray *cw_route_edge (CwScene *scene, const CwSceneEdge *edge);

/* Where there is room, moves the parts of a new @route off the edges to other nodes that have been
 * routed so far. On one line, they would read as each other's. */
void cw_route_keep_apart (CwScene *scene, const CwSceneEdge *edge, GArray *route);

G_END_DECLS
