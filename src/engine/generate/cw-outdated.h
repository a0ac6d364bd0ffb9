#pragma once

#include "model/cw-case.h"
#include "model/cw-map.h"

G_BEGIN_DECLS

/* The blocks, borrowed, that were made from another version of @map: their screen or named step is
 * gone, or the path that they keep is no longer the map's. */
GPtrArray *cw_case_list_outdated (CwCase *test, CwMap *map);

G_END_DECLS
