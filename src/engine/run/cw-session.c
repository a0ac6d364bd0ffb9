#include "run/cw-session.h"

#include "cw-demo.h"

struct _CwSession {
  CwDevice *device;
  char *device_key;  /* the options that it was opened with */
  GHashTable *demos; /* by name */

  GMutex lock; /* held to change these, and by other threads to read them */
  CwPage *page;
  CwScreencastFunc screencast;
  gpointer screencast_data;
};

CwSession *
cw_session_new (void)
{
  CwSession *self = g_new0 (CwSession, 1);

  self->demos = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_mutex_init (&self->lock);
  return self;
}

void
cw_session_free (CwSession *self)
{
  cw_session_close_browser (self);
  g_hash_table_unref (self->demos);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* Takes over @page, and gives back the old one, whose closing may block. */
static CwPage *
swap_page (CwSession *self, CwPage *page)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  CwPage *old = self->page;

  self->page = page;
  if (self->screencast != NULL && old != NULL)
    cw_page_set_screencast (old, NULL, NULL);
  if (self->screencast != NULL && page != NULL)
    cw_page_set_screencast (page, self->screencast, self->screencast_data);
  return old;
}

void
cw_session_drop_page (CwSession *self)
{
  CwPage *old = swap_page (self, NULL);

  g_clear_object (&old);
}

void
cw_session_close_browser (CwSession *self)
{
  cw_session_drop_page (self);
  g_clear_object (&self->device);
  g_clear_pointer (&self->device_key, g_free);
}

gboolean
cw_session_has_browser (CwSession *self)
{
  return self->device != NULL && cw_device_is_alive (self->device);
}

CwPage *
cw_session_get_page (CwSession *self)
{
  return self->page;
}

static gboolean
ensure_device (CwSession *self, const CwDeviceOptions *options, GCancellable *cancellable,
               GError **error)
{
  g_autofree char *key =
      g_strdup_printf ("%d %s %s", options->headed, options->name != NULL ? options->name : "",
                       options->host != NULL ? options->host : "");

  if (cw_session_has_browser (self) && g_str_equal (key, self->device_key))
    return TRUE;
  cw_session_close_browser (self);
  self->device = cw_device_open (options, cancellable, error);
  self->device_key = g_steal_pointer (&key);
  return self->device != NULL;
}

CwPage *
cw_session_ensure_page (CwSession *self, const CwDeviceOptions *options, GCancellable *cancellable,
                        GError **error)
{
  if (self->page == NULL && ensure_device (self, options, cancellable, error))
    swap_page (self, cw_device_open_page (self->device, cancellable, error));
  return self->page;
}

const char *
cw_session_ensure_demo (CwSession *self, const char *name, GError **error)
{
  CwDemo *demo = g_hash_table_lookup (self->demos, name);

  if (demo == NULL) {
    demo = cw_demo_start (name, 0, error);
    if (demo == NULL)
      return NULL;
    g_hash_table_insert (self->demos, g_strdup (name), demo);
  }
  return cw_demo_get_base_url (demo);
}

void
cw_session_set_screencast (CwSession *self, CwScreencastFunc func, gpointer user_data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->screencast = func;
  self->screencast_data = user_data;
  if (self->page != NULL)
    cw_page_set_screencast (self->page, func, user_data);
}
