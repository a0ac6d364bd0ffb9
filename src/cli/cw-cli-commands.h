#pragma once

#include "cw-cli.h"

G_BEGIN_DECLS

/* Each command has a file of its own, and a row in the table in main.c. */

G_END_DECLS
