#pragma once

#include "cw-window.h"

G_BEGIN_DECLS

/* Gives a window of tests "win.map-site", "win.new-map" and "win.edit-map". */
void cw_map_actions_attach (CwWindow *window);

G_END_DECLS
