#pragma once

#include "store/cw-sql.h"

G_BEGIN_DECLS

/* Touches nothing until the first transaction. */
CwSql *cw_sql_new (const char *path);
void cw_sql_free (CwSql *sql);
void cw_sql_close (CwSql *sql);

/* Opens and migrates the file where that is still to do. */
gboolean cw_sql_begin (CwSql *sql, CwSqlAccess access, GError **error);
gboolean cw_sql_commit (CwSql *sql, GError **error);
void cw_sql_roll_back (CwSql *sql);
/* Renames a file that @error says is damaged, and adds that to the message. */
void cw_sql_set_aside (CwSql *sql, GError *error);

G_END_DECLS
