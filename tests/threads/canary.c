/* Hands a number between threads in each of GLib's ways, which TSan must accept. With an argument,
 * it then changes a number and a queue under two different locks, which TSan must report. */

#include <gio/gio.h>

static int number;
static GQueue counted;
static GMutex locks[2];

static gpointer
count_under (gpointer lock)
{
  g_mutex_lock (lock);
  number++;
  g_queue_push_tail (&counted, lock);
  g_mutex_unlock (lock);
  return NULL;
}

static void
count_in_two_threads (GMutex *ours, GMutex *theirs)
{
  GThread *thread = g_thread_new ("other", count_under, theirs);

  count_under (ours);
  g_thread_join (thread);
}

static void
count_in_pool (gpointer job, gpointer queue)
{
  number++;
  g_async_queue_push (queue, job);
}

static void
count_in_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  number++;
  g_task_return_boolean (task, TRUE);
}

static void
count_when_done (GObject *source, GAsyncResult *result, gpointer loop)
{
  number++;
  g_main_loop_quit (loop);
}

int
main (int argc, char **argv)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (GAsyncQueue) queue = g_async_queue_new ();
  g_autoptr (GTask) task = g_task_new (NULL, NULL, count_when_done, loop);
  GThreadPool *pool = g_thread_pool_new (count_in_pool, queue, 1, TRUE, NULL);

  count_in_two_threads (&locks[0], &locks[0]);
  g_thread_pool_push (pool, &number, NULL);
  g_async_queue_pop (queue);
  number++;
  g_task_run_in_thread (task, count_in_task);
  g_main_loop_run (loop);
  g_thread_pool_free (pool, FALSE, TRUE);
  g_assert_cmpint (number, ==, 6);

  if (argc > 1)
    count_in_two_threads (&locks[0], &locks[1]);
  return 0;
}
