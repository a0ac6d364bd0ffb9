#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A parser, named as its folder in corpus/ is. Each only parses: none runs a test or connects. */
typedef struct _Target Target;

const Target *target_find (const char *name);
/* NULL past the last. */
const char *target_name_at (guint index);
/* Aborts if the parser breaks one of its promises. */
void target_feed (const Target *self, const char *bytes, gsize size);

G_END_DECLS
