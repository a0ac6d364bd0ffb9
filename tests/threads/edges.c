/* Tells ThreadSanitizer of the order that GLib makes with futexes and atomics, which it cannot see
 * in a library that was built without it. These functions stand in front of GLib's own. Its queues,
 * pools, tasks and main contexts are built on them, so their edges follow. */

#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name)                                                                                 \
  ({                                                                                               \
    static void *real_;                                                                            \
    real_ = real_ != NULL ? real_ : dlsym (RTLD_NEXT, #name);                                      \
    (__typeof__ (&(name))) real_;                                                                  \
  })

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  gboolean is_locked = REAL (g_mutex_trylock) (mutex);

  if (is_locked)
    __tsan_acquire (mutex);
  return is_locked;
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  gboolean was_woken;

  __tsan_release (mutex);
  was_woken = REAL (g_cond_wait_until) (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return was_woken;
}

/* Whoever comes later reads these two kinds of flag inline, where TSan sees it. */
void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

typedef struct {
  GOnce *once;
  GThreadFunc func;
  gpointer data;
} Once;

static gpointer
run_once (gpointer data)
{
  Once *call = data;
  gpointer result = call->func (call->data);

  __tsan_release ((void *) &call->once->status);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc func, gpointer data)
{
  return REAL (g_once_impl) (once, run_once, &(Once){ once, func, data });
}

/* Whoever drops the last reference comes after all who dropped the others. */
gboolean
g_atomic_ref_count_dec (gatomicrefcount *count)
{
  gboolean was_last;

  __tsan_release (count);
  was_last = REAL (g_atomic_ref_count_dec) (count);
  if (was_last)
    __tsan_acquire (count);
  return was_last;
}

void (g_object_unref) (gpointer object)
{
  __tsan_release (object);
  if (g_atomic_int_get (&((GObject *) object)->ref_count) == 1)
    __tsan_acquire (object);
  REAL (g_object_unref) (object);
}

/* GObject calls this before it finalizes, even if the count fell only after the look above. */
void
g_signal_handlers_destroy (gpointer instance)
{
  __tsan_acquire (instance);
  REAL (g_signal_handlers_destroy) (instance);
}

void
g_cancellable_cancel (GCancellable *cancellable)
{
  if (cancellable != NULL)
    __tsan_release (&cancellable->priv);
  REAL (g_cancellable_cancel) (cancellable);
}

gboolean
g_cancellable_is_cancelled (GCancellable *cancellable)
{
  gboolean is_cancelled = REAL (g_cancellable_is_cancelled) (cancellable);

  if (is_cancelled)
    __tsan_acquire (&cancellable->priv);
  return is_cancelled;
}
