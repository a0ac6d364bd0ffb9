#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The SQLite database, on a thread of its own. Any thread may use a store, and several processes
 * may use one file. It is opened, made and migrated at its first use. One from a newer Casewright
 * is left as it is, and every call fails. A damaged one is set aside by the first write, which
 * fails.
 *
 * cw-history.h keeps runs in it, and cw-sql.h is for the code that keeps other things. */
#define CW_TYPE_STORE (cw_store_get_type ())
G_DECLARE_FINAL_TYPE (CwStore, cw_store, CW, STORE, GObject)

#define CW_STORE_ERROR (cw_store_error_quark ())
typedef enum {
  CW_STORE_ERROR_FAILED,
  CW_STORE_ERROR_DAMAGED,
  CW_STORE_ERROR_TOO_NEW,
  CW_STORE_ERROR_NOT_FOUND,
} CwStoreError;
GQuark cw_store_error_quark (void);

/* A @path of NULL is $XDG_DATA_HOME/casewright/casewright.db. Neither this nor dropping the last
 * reference blocks. */
CwStore *cw_store_new (const char *path);
const char *cw_store_get_path (CwStore *self);

/* Waits for what was asked so far, and closes the file until the next use. */
void cw_store_close (CwStore *self);

G_END_DECLS
