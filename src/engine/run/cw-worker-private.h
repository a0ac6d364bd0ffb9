#pragma once

#include "run/executor/cw-executor.h"
#include "run/cw-worker.h"

G_BEGIN_DECLS

struct _CwWorker {
  CwStore *store;
  GSource *source;
  GAsyncQueue *jobs;
  CwSession *session;
  CwExecutor *executor; /* the thread's own, as are the next three */
  CwJob *job;
  gboolean page_is_headed;
  gboolean browser_open;

  GMutex lock; /* for the rest */
  GCond changed;
  GPtrArray *news;
  GBytes *frame;
  gboolean announced;
  gint64 taken_at;
  GHashTable *breakpoints;
  guint pausing; /* the serial of the job that is to pause */
  char *until;
  gboolean paused;
  CwCase *edited;
  CwValue *notes;
  CwValue *query; /* the latest locator whose matches are wanted */
  char *steering; /* the state that the recorder is to take */
};

/* cw-worker.c */
/* Needs the lock. */
void cw_worker_announce (CwWorker *self);
void cw_worker_on_step (CwStepResult *step, gpointer data);

/* cw-worker-watch.c. These are for the worker's own thread, without the lock. */
/* Gives NULL, or else why it could not begin. */
char *cw_worker_watch (CwWorker *self, CwJob *job);
void cw_worker_answer_query (CwWorker *self);

G_END_DECLS
