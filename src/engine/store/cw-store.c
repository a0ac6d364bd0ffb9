#include "store/cw-sql-private.h"

struct _CwStore {
  GObject parent;

  char *path;
  GThreadPool *pool; /* of one thread, so jobs run in order; its data is the CwSql */
};

G_DEFINE_FINAL_TYPE (CwStore, cw_store, G_TYPE_OBJECT)
G_DEFINE_QUARK (cw - store - error, cw_store_error)

typedef enum {
  JOB_CALL,
  JOB_CLOSE,
  JOB_FREE,
} JobKind;

typedef struct {
  JobKind kind;
  CwSqlAccess access;
  CwSqlFunc func;
  gpointer data;
  GDestroyNotify free_result;
  gpointer result;
  GError *error;
  GTask *task;       /* takes the answer of an asynchronous call */
  GAsyncQueue *done; /* takes the job back to a caller that waits */
} Job;

static void
try_job (CwSql *sql, Job *job)
{
  if (!cw_sql_begin (sql, job->access, &job->error))
    return;
  job->result = job->func (sql, job->data, &job->error);
  if (job->error == NULL && cw_sql_commit (sql, &job->error))
    return;
  cw_sql_roll_back (sql);
  if (job->result != NULL && job->free_result != NULL)
    job->free_result (job->result);
  job->result = NULL;
}

/* Only a write sets a damaged file aside, since some readers do without an answer, and say nothing.
 */
static void
transact (CwSql *sql, Job *job)
{
  try_job (sql, job);
  if (job->access == CW_SQL_WRITE &&
      g_error_matches (job->error, CW_STORE_ERROR, CW_STORE_ERROR_DAMAGED))
    cw_sql_set_aside (sql, job->error);
}

static void
answer_task (CwSql *sql, Job *job)
{
  g_autoptr (GTask) task = job->task;

  if (g_task_return_error_if_cancelled (task))
    return;
  transact (sql, job);
  if (job->error != NULL)
    g_task_return_error (task, job->error);
  else
    g_task_return_pointer (task, job->result, job->free_result);
}

static void
run_job (gpointer data, gpointer sql)
{
  Job *job = data;

  if (job->kind == JOB_FREE)
    cw_sql_free (sql);
  else if (job->kind == JOB_CLOSE)
    cw_sql_close (sql);
  else if (job->task != NULL)
    answer_task (sql, job);
  else
    transact (sql, job);

  if (job->done != NULL) {
    g_autoptr (GAsyncQueue) done = job->done;

    g_async_queue_push (done, job);
  } else {
    g_free (job);
  }
}

static void
post (CwStore *self, const Job *job)
{
  g_thread_pool_push (self->pool, g_memdup2 (job, sizeof *job), NULL);
}

static void
post_and_wait (CwStore *self, Job *job)
{
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();

  job->done = g_async_queue_ref (done);
  g_thread_pool_push (self->pool, job, NULL);
  g_async_queue_pop (done);
}

static void
cw_store_finalize (GObject *object)
{
  CwStore *self = CW_STORE (object);

  post (self, &(Job){ .kind = JOB_FREE });
  g_thread_pool_free (self->pool, FALSE, FALSE);
  g_free (self->path);
  G_OBJECT_CLASS (cw_store_parent_class)->finalize (object);
}

static void
cw_store_class_init (CwStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_store_finalize;
}

static void
cw_store_init (CwStore *self)
{
}

CwStore *
cw_store_new (const char *path)
{
  CwStore *self = g_object_new (CW_TYPE_STORE, NULL);

  self->path = path != NULL
                   ? g_strdup (path)
                   : g_build_filename (g_get_user_data_dir (), "casewright", "casewright.db", NULL);
  self->pool = g_thread_pool_new (run_job, cw_sql_new (self->path), 1, TRUE, NULL);
  return self;
}

const char *
cw_store_get_path (CwStore *self)
{
  return self->path;
}

void
cw_store_close (CwStore *self)
{
  post_and_wait (self, &(Job){ .kind = JOB_CLOSE });
}

gpointer
cw_store_call (CwStore *self, CwSqlAccess access, CwSqlFunc func, gpointer data,
               GDestroyNotify free_result, GError **error)
{
  Job job = { JOB_CALL, access, func, data, free_result };

  post_and_wait (self, &job);
  if (job.error != NULL)
    g_propagate_error (error, job.error);
  return job.result;
}

void
cw_store_call_async (CwStore *self, CwSqlAccess access, CwSqlFunc func, CwValue *parameters,
                     GDestroyNotify free_result, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (self, cancellable, callback, data);

  g_task_set_source_tag (task, cw_store_call_async);
  g_task_set_task_data (task, parameters, (GDestroyNotify) cw_value_unref);
  post (self, &(Job){ JOB_CALL, access, func, parameters, free_result, .task = task });
}

gpointer
cw_store_call_finish (CwStore *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

typedef struct {
  const char *name;
  CwValue *parameters;
} Statement;

static gpointer
run_statement (CwSql *sql, gpointer data, GError **error)
{
  Statement *statement = data;

  return cw_sql_query (sql, statement->name, statement->parameters, error);
}

CwValue *
cw_store_query (CwStore *self, const char *name, CwValue *parameters, GError **error)
{
  return cw_store_call (self, CW_SQL_READ, run_statement, &(Statement){ name, parameters },
                        (GDestroyNotify) cw_value_unref, error);
}

gboolean
cw_store_run (CwStore *self, const char *name, CwValue *parameters, GError **error)
{
  g_autoptr (CwValue) rows =
      cw_store_call (self, CW_SQL_WRITE, run_statement, &(Statement){ name, parameters },
                     (GDestroyNotify) cw_value_unref, error);

  return rows != NULL;
}
