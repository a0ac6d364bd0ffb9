#pragma once

#include "model/cw-map.h"

G_BEGIN_DECLS

/* The name that a test finds the map by, and that its phrases are learned under: that of its file,
 * if it has one. May be NULL. */
char *cw_map_dup_lookup_name (CwMap *map);

/* The map's JSON with each of @phrases, an object from a phrase to a name, among that name's
 * aliases. Adds those that were new to the object @added. */
CwValue *cw_map_dup_with_aliases (CwMap *map, CwValue *phrases, CwValue *added);

/* Does that to the map in @file, as it is on disk now. @source is the callback's source object. */
void cw_map_add_aliases_async (gpointer source, GFile *file, CwValue *phrases,
                               GAsyncReadyCallback callback, gpointer data);
gboolean cw_map_add_aliases_finish (GAsyncResult *result, GError **error);

G_END_DECLS
