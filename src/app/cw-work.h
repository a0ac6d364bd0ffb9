#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* For work on other threads, of which an object has one at a time. @work may point to NULL. */
static inline void
cw_work_cancel (GCancellable **work)
{
  g_cancellable_cancel (*work);
  g_clear_object (work);
}

static inline GCancellable *
cw_work_renew (GCancellable **work)
{
  cw_work_cancel (work);
  return *work = g_cancellable_new ();
}

/* Fails with @error, which it takes over, or gives TRUE if that is NULL. */
static inline void
cw_work_return (GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

G_END_DECLS
