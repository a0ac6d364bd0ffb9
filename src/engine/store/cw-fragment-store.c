#include "store/cw-fragment-store.h"

#include "model/cw-json.h"
#include "store/cw-sql.h"

static CwValue *
new_parameters (guint most, const char *id)
{
  CwValue *parameters = cw_value_new_object ();

  cw_value_set_int (parameters, "lifetime",
                    CW_FRAGMENT_LIFETIME_DAYS * G_TIME_SPAN_DAY / G_USEC_PER_SEC);
  cw_value_set_int (parameters, "most", most);
  cw_value_set_text (parameters, "id", id);
  return parameters;
}

/* These two take over @parameters. */

static CwValue *
call (CwStore *store, CwSqlAccess access, CwSqlFunc func, CwValue *parameters, GError **error)
{
  g_autoptr (CwValue) owned = parameters;

  return cw_store_call (store, access, func, owned, (GDestroyNotify) cw_value_unref, error);
}

static void
call_async (CwStore *store, CwSqlFunc func, CwValue *parameters, GCancellable *cancellable,
            GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (store, cancellable, callback, data);

  g_task_set_source_tag (task, call_async);
  g_task_set_task_data (task, parameters, (GDestroyNotify) cw_value_unref);
  cw_store_call_in_task (store, CW_SQL_WRITE, func, task, (GDestroyNotify) cw_value_unref);
}

CwValue *
cw_fragment_store_finish (CwStore *store, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_async_result_is_tagged (result, call_async), NULL);
  return g_task_propagate_pointer (G_TASK (result), error);
}

static CwValue *
query_row (CwSql *sql, const char *name, CwValue *parameters, GError **error)
{
  g_autoptr (CwValue) rows = cw_sql_query (sql, name, parameters, error);

  return cw_value_ref (cw_value_at (rows, 0));
}

static gpointer
find (CwSql *sql, gpointer parameters, GError **error)
{
  return query_row (sql, "fragment-find", parameters, error);
}

CwValue *
cw_fragment_store_find (CwStore *store, CwValue *ids, GError **error)
{
  CwValue *parameters = new_parameters (0, NULL);

  cw_value_set (parameters, "ids", cw_value_ref (ids));
  return call (store, CW_SQL_READ, find, parameters, error);
}

typedef struct {
  const char *name;
  CwValue *parameters;
} Statement;

static gpointer
run (CwSql *sql, gpointer data, GError **error)
{
  Statement *statement = data;

  return GINT_TO_POINTER (cw_sql_run (sql, statement->name, statement->parameters, error));
}

gboolean
cw_fragment_store_note (CwStore *store, CwFragmentNews news, CwValue *row, GError **error)
{
  static const char *const names[] = {
    [CW_FRAGMENT_WALKED] = "fragment-add",
    [CW_FRAGMENT_USED] = "fragment-use",
    [CW_FRAGMENT_MISSED] = "fragment-miss",
    [CW_FRAGMENT_BROKEN] = "fragment-remove",
  };

  return cw_store_call (store, CW_SQL_WRITE, run, &(Statement){ names[news], row }, NULL, error) !=
         NULL;
}

gboolean
cw_fragment_store_prune (CwStore *store, guint most, GError **error)
{
  g_autoptr (CwValue) parameters = new_parameters (most, NULL);

  return cw_store_call (store, CW_SQL_WRITE, run, &(Statement){ "fragment-prune", parameters },
                        NULL, error) != NULL;
}

static gpointer
list (CwSql *sql, gpointer parameters, GError **error)
{
  g_autoptr (CwValue) limits = new_parameters (CW_MAX_FRAGMENTS, NULL);
  g_autoptr (CwValue) rows = cw_sql_run (sql, "fragment-prune", limits, error)
                                 ? cw_sql_query (sql, "fragment-list", parameters, error)
                                 : NULL;
  CwValue *result = rows != NULL ? query_row (sql, "fragment-count", NULL, error) : NULL;

  for (guint i = 0; i < cw_value_length (rows); i++) {
    CwValue *row = cw_value_at (rows, i);

    cw_value_set (row, "steps", cw_json_parse_message (cw_value_get_text (row, "steps"), -1, NULL));
  }
  if (result != NULL)
    cw_value_set (result, "fragments", g_steal_pointer (&rows));
  return result;
}

CwValue *
cw_fragment_store_list (CwStore *store, guint most, GError **error)
{
  return call (store, CW_SQL_WRITE, list, new_parameters (most, NULL), error);
}

void
cw_fragment_store_list_async (CwStore *store, guint most, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data)
{
  call_async (store, list, new_parameters (most, NULL), cancellable, callback, data);
}

char *
cw_fragment_describe (CwValue *row)
{
  CwValue *steps = cw_value_get (row, "steps");
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cw_value_length (steps); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " → " : "",
                            cw_value_text (cw_value_at (steps, i)));
  return g_strdelimit (g_string_free (text, FALSE), "\r\n\t", ' ');
}

static gpointer
clear (CwSql *sql, gpointer parameters, GError **error)
{
  const char *name = cw_value_get (parameters, "id") != NULL ? "fragment-remove" : "fragment-clear";
  g_autoptr (CwValue) before = query_row (sql, "fragment-count", NULL, error);
  CwValue *after = before != NULL && cw_sql_run (sql, name, parameters, error)
                       ? query_row (sql, "fragment-count", NULL, error)
                       : NULL;

  if (after != NULL)
    cw_value_set_int (after, "count",
                      cw_value_get_number (before, "count") - cw_value_get_number (after, "count"));
  return after;
}

CwValue *
cw_fragment_store_clear (CwStore *store, const char *id, GError **error)
{
  return call (store, CW_SQL_WRITE, clear, new_parameters (0, id), error);
}

void
cw_fragment_store_clear_async (CwStore *store, const char *id, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data)
{
  call_async (store, clear, new_parameters (0, id), cancellable, callback, data);
}
