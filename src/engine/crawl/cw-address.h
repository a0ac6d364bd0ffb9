#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An address within a site is a path, perhaps with a query and a route after “#”. Its parts are its
 * segments, and its query's keys and values. */

typedef enum {
  CW_KINSHIP_NONE,
  CW_KINSHIP_WORD,    /* as /product/kettle and /product/lamp: one word differs, and any numbers */
  CW_KINSHIP_NUMBERS, /* as /2026/01 and /2027/02 */
} CwKinship;

CwKinship cw_address_compare (const char *a, const char *b);
/* A last slash, and a fragment that is not clearly a route, do not count either. */
gboolean cw_address_differs_only_in_query (const char *a, const char *b);

/* A regular expression for whole URLs with this address, on any host. It leaves open the parts in
 * which any of @kin, an array of addresses that may be NULL, differs. */
char *cw_address_dup_pattern (const char *address, GPtrArray *kin);
/* Its last word before such a part, decoded; NULL if there is none. */
char *cw_address_dup_last_word (const char *address, GPtrArray *kin);

G_END_DECLS
