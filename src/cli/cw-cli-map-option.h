#pragma once

#include "cw-cli.h"

#include "model/cw-map.h"

G_BEGIN_DECLS

/* The map that --interface NAME|FILE means. A name is looked for from the folder of @test, which
 * may be NULL, and then from the working folder. */
CwMap *cw_cli_find_map (CwCli *cli, const char *interface, GFile *test, GError **error);

G_END_DECLS
