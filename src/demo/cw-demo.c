#include "config.h"

#include "cw-demo.h"

#include <gio/gnetworking.h>
#include <glib/gi18n-lib.h>

#include "cw-demo-site.h"

typedef struct {
  const char *folder;
  CwDemoSite serve;
} Site;

static const char *const names[] = { "demo-shop", "demo-tv", NULL };
static const Site sites[] = { { "shop", cw_demo_serve_shop }, { "tv", cw_demo_serve_tv } };
G_STATIC_ASSERT (G_N_ELEMENTS (names) == G_N_ELEMENTS (sites) + 1);

static const struct {
  const char *suffix;
  const char *type;
} file_types[] = {
  { ".css", "text/css; charset=utf-8" },
  { ".js", "text/javascript; charset=utf-8" },
  { ".svg", "image/svg+xml" },
};

struct _CwDemo {
  GObject parent_instance;
  const Site *site;
  char *base_url;
  GMainContext *context;
  GSocket *listener;
  GThread *thread;
  int stopping; /* atomic */
};

G_DEFINE_FINAL_TYPE (CwDemo, cw_demo, G_TYPE_OBJECT)

static const Site *
find_site (const char *name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (name, names[i]) == 0)
      return &sites[i];
  return NULL;
}

static gboolean
serve_file (const Site *site, SoupServerMessage *message, const char *path)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  g_autofree char *resource = g_strconcat (CW_DEMO_RESOURCES, site->folder, path, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (file_types); i++) {
    g_autoptr (GBytes) bytes = NULL;

    if (!g_str_has_suffix (path, file_types[i].suffix) ||
        (bytes = g_resources_lookup_data (resource, 0, NULL)) == NULL)
      continue;
    soup_message_headers_replace (headers, "Content-Type", file_types[i].type);
    soup_message_headers_replace (headers, "Cache-Control", "max-age=600");
    soup_message_body_append_bytes (soup_server_message_get_response_body (message), bytes);
    soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
    return TRUE;
  }
  return FALSE;
}

static void
on_request (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
            gpointer data)
{
  CwDemo *self = data;

  if (!serve_file (self->site, message, path))
    self->site->serve (message, path, query);
}

static gboolean
on_connection (GSocket *listener, GIOCondition condition, gpointer server)
{
  g_autoptr (GSocket) socket = g_socket_accept (listener, NULL, NULL);
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GSocketAddress) local = NULL;
  g_autoptr (GSocketAddress) remote = NULL;

  if (socket == NULL)
    return G_SOURCE_CONTINUE;
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  connection = g_socket_connection_factory_create_connection (socket);
  local = g_socket_get_local_address (socket, NULL);
  remote = g_socket_get_remote_address (socket, NULL);
  if (local != NULL && remote != NULL)
    soup_server_accept_iostream (server, G_IO_STREAM (connection), local, remote, NULL);
  return G_SOURCE_CONTINUE;
}

static gpointer
serve (gpointer data)
{
  CwDemo *self = data;
  g_autoptr (GSource) source = g_socket_create_source (self->listener, G_IO_IN, NULL);
  SoupServer *server;

  g_main_context_push_thread_default (self->context);
  server = soup_server_new (NULL, NULL);
  soup_server_add_handler (server, NULL, on_request, self, NULL);
  g_source_set_callback (source, G_SOURCE_FUNC (on_connection), server, NULL);
  g_source_attach (source, self->context);
  while (!g_atomic_int_get (&self->stopping))
    g_main_context_iteration (self->context, TRUE);
  g_source_destroy (source);
  soup_server_disconnect (server);
  g_object_unref (server);
  while (g_main_context_iteration (self->context, FALSE))
    ;
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

/* The socket is ours because libsoup 3.2 leaks each connection that it accepts itself. */
static gboolean
start_listening (CwDemo *self, guint16 port, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  g_autoptr (GSocketAddress) bound = NULL;

  self->listener =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
  if (self->listener == NULL)
    return FALSE;
  g_socket_set_blocking (self->listener, FALSE);
  g_socket_set_listen_backlog (self->listener, SOMAXCONN);
  if (!g_socket_bind (self->listener, wanted, TRUE, error) ||
      !g_socket_listen (self->listener, error) ||
      (bound = g_socket_get_local_address (self->listener, error)) == NULL)
    return FALSE;
  self->base_url = g_strdup_printf ("http://127.0.0.1:%u",
                                    g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  return TRUE;
}

static void
cw_demo_finalize (GObject *object)
{
  CwDemo *self = CW_DEMO (object);

  if (self->thread != NULL) {
    g_atomic_int_set (&self->stopping, TRUE);
    g_main_context_wakeup (self->context);
    g_thread_join (self->thread);
  }
  g_clear_object (&self->listener);
  g_main_context_unref (self->context);
  g_free (self->base_url);
  G_OBJECT_CLASS (cw_demo_parent_class)->finalize (object);
}

static void
cw_demo_class_init (CwDemoClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_demo_finalize;
}

static void
cw_demo_init (CwDemo *self)
{
  self->context = g_main_context_new ();
}

const char *const *
cw_demo_get_names (void)
{
  return names;
}

gboolean
cw_demo_exists (const char *name)
{
  return find_site (name) != NULL;
}

CwDemo *
cw_demo_start (const char *name, guint16 port, GError **error)
{
  g_autoptr (CwDemo) self = g_object_new (CW_TYPE_DEMO, NULL);

  self->site = find_site (name);
  if (self->site == NULL) {
    g_autofree char *known = g_strjoinv (", ", (char **) names);
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("There is no demo site “%s”. The sites are: %s"), name, known);
    return NULL;
  }
  if (!start_listening (self, port, error)) {
    g_prefix_error (error, _ ("Cannot serve “%s”: "), name);
    return NULL;
  }
  self->thread = g_thread_new ("cw-demo", serve, self);
  return g_steal_pointer (&self);
}

const char *
cw_demo_get_base_url (CwDemo *self)
{
  g_return_val_if_fail (CW_IS_DEMO (self), NULL);
  return self->base_url;
}
