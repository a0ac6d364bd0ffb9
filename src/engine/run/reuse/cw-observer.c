#include "config.h"

#include "run/reuse/cw-observer.h"

#include "model/cw-record.h"
#include "device/cw-stock.h"
#include "model/cw-case.h"
#include "run/values/cw-fault.h"

#include <glib/gi18n-lib.h>
#include <libsoup/soup.h>

#define URI_FLAGS (G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED)
#define SHORTEST_TOKEN 12

/* One cookie, or one entry of a storage. */
typedef struct {
  char *first;         /* at the start of the fragment; NULL if it was not there */
  char *value;         /* NULL once it is removed */
  char *origin;        /* NULL for a cookie */
  gboolean is_servers; /* scripts cannot read it */
  guint writes;
} Mark;

static void
mark_free (gpointer data)
{
  Mark *mark = data;

  g_free (mark->first);
  g_free (mark->value);
  g_free (mark->origin);
  g_free (mark);
}

static GHashTable *
new_marks (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, mark_free);
}

CwObserver *
cw_observer_new (void)
{
  CwObserver *self = g_new0 (CwObserver, 1);

  self->harmless = self->settled = TRUE;
  self->marks = new_marks ();
  return self;
}

void
cw_observer_free (CwObserver *self)
{
  cw_observer_attach (self, NULL);
  cw_value_unref (self->stock);
  g_clear_pointer (&self->visited, g_hash_table_unref);
  g_hash_table_unref (self->marks);
  g_free (self->last_address);
  g_free (self);
}

static char *
dup_site (const char *url)
{
  g_autofree char *host = NULL;
  const char *domain;

  if (url == NULL ||
      !g_uri_split (url, URI_FLAGS, NULL, NULL, &host, NULL, NULL, NULL, NULL, NULL) ||
      host == NULL)
    return NULL;
  domain = soup_tld_get_base_domain (host, NULL);
  return g_strdup (domain != NULL ? domain : host);
}

static gboolean
is_foreign_beacon (CwObserver *self, CwValue *request)
{
  g_autofree char *url = cw_page_dup_url (self->page);
  g_autofree char *here = dup_site (url);
  g_autofree char *there = dup_site (cw_text_at (request, "url"));

  return cw_text_is (request, "resource", "Ping") && g_strcmp0 (here, there) != 0;
}

/* A link that does something and then sends the browser on is the commonest GET with an effect. So
 * only those redirects pass that say where a page lives: for good, from a site's root, or to the
 * same address with a slash. */
static gboolean
is_plain_redirect (CwValue *request)
{
  const char *from = cw_text_at (request, "redirect.from");
  double status = cw_value_number (cw_value_lookup (request, "redirect.status"));
  g_autofree char *with_slash = g_strconcat (from, "/", NULL);
  g_autofree char *path = NULL;
  g_autofree char *query = NULL;

  g_uri_split (from, URI_FLAGS, NULL, NULL, NULL, NULL, &path, &query, NULL, NULL);
  return status == SOUP_STATUS_MOVED_PERMANENTLY || status == SOUP_STATUS_PERMANENT_REDIRECT ||
         (g_strcmp0 (path, "/") == 0 && query == NULL) || cw_text_is (request, "url", with_slash);
}

static gboolean
is_harmless_request (CwObserver *self, CwValue *request)
{
  if (cw_text_is (request, "resource", "Document") && cw_value_get (request, "redirect") != NULL &&
      !is_plain_redirect (request))
    return FALSE;
  return cw_text_is (request, "method", "GET") || cw_text_is (request, "method", "HEAD") ||
         cw_text_is (request, "resource", "Preflight") || is_foreign_beacon (self, request);
}

static void
on_event (CwObserver *self, CwValue *event)
{
  if (cw_text_is (event, "type", "history"))
    self->went_back = TRUE;
  else if (cw_text_is (event, "type", "request"))
    self->harmless = self->harmless && is_harmless_request (self, event);
  else if (cw_text_is (event, "type", "failure"))
    self->harmless = self->harmless && !cw_value_get_boolean (event, "top");
  else if (!cw_text_is (event, "type", "console"))
    self->harmless = FALSE;
}

void
cw_observer_attach (CwObserver *self, CwPage *page)
{
  if (page == self->page)
    return;
  if (self->page != NULL)
    g_signal_handlers_disconnect_by_data (self->page, self);
  g_set_weak_pointer (&self->page, page);
  if (page != NULL)
    g_signal_connect_swapped (page, "event", G_CALLBACK (on_event), self);
}

/* Takes over @name. */
static void
add_mark (GHashTable *marks, char *name, const char *value, const char *origin, gboolean is_servers)
{
  Mark mark = { .value = g_strdup (value), .origin = g_strdup (origin), .is_servers = is_servers };

  g_hash_table_insert (marks, name, g_memdup2 (&mark, sizeof mark));
}

/* A name has no port in it, since a demo site's changes. */
static GHashTable *
list_marks (CwValue *stock)
{
  static const char *const storages[] = { "local", "session" };
  GHashTable *marks = new_marks ();
  CwValue *cookies = cw_value_get (stock, "cookies");
  const char *origin = cw_text_at (stock, "origin");
  g_autofree char *site = dup_site (origin);

  for (guint i = 0; i < cw_value_length (cookies); i++) {
    CwValue *cookie = cw_value_at (cookies, i);

    add_mark (marks,
              g_strjoin (" ", "cookie", cw_text_at (cookie, "domain"), cw_text_at (cookie, "path"),
                         cw_text_at (cookie, "name"), NULL),
              cw_text_at (cookie, "value"), NULL, cw_value_get_boolean (cookie, "httpOnly"));
  }
  for (guint i = 0; i < G_N_ELEMENTS (storages); i++) {
    CwValue *pairs = cw_value_get (stock, storages[i]);

    for (guint j = 0; j < cw_value_length (pairs); j++)
      add_mark (marks,
                g_strjoin (" ", storages[i], cw_text_at (cw_value_at (pairs, j), "0"), site, NULL),
                cw_text_at (cw_value_at (pairs, j), "1"), origin, FALSE);
  }
  if (stock != NULL && !cw_text_is (stock, "name", ""))
    add_mark (marks, g_strdup ("name"), cw_text_at (stock, "name"), NULL, FALSE);
  return marks;
}

static gboolean
write_mark (Mark *mark, const char *value)
{
  if (g_strcmp0 (mark->value, value) == 0)
    return FALSE;
  g_free (mark->value);
  mark->value = g_strdup (value);
  mark->writes++;
  return TRUE;
}

/* Brings the marks up to the latest stock, and gives whether any was written. */
static gboolean
update_marks (CwObserver *self)
{
  g_autoptr (GHashTable) now = list_marks (self->stock);
  gboolean written = FALSE;
  GHashTableIter iter;
  gpointer name, data;

  g_hash_table_iter_init (&iter, self->marks);
  while (g_hash_table_iter_next (&iter, &name, &data)) {
    Mark *mark = data;
    Mark *found = g_hash_table_lookup (now, name);

    /* Another origin's storage is out of sight, and stays as it was. */
    if (found != NULL || mark->origin == NULL || cw_text_is (self->stock, "origin", mark->origin))
      written |= write_mark (mark, found != NULL ? found->value : NULL);
    g_hash_table_remove (now, name);
  }
  g_hash_table_iter_init (&iter, now);
  while (g_hash_table_iter_next (&iter, &name, &data)) {
    g_hash_table_iter_steal (&iter);
    g_hash_table_insert (self->marks, name, data);
    ((Mark *) data)->writes = 1;
    written = TRUE;
  }
  return written;
}

/* An anchor within the page, or a bare #, is how many pages make a button. */
static gboolean
followed_route (CwValue *before, CwValue *after)
{
  const char *url = cw_text_at (after, "url");
  const char *anchor = strchr (url, '#');

  return !cw_text_is (before, "url", url) && cw_text_is (after, "link", url) &&
         (anchor == NULL || anchor[1] == '/' || anchor[1] == '!');
}

static void
judge (CwObserver *self, CwDeed deed, CwValue *before)
{
  CwValue *after = self->stock;
  gboolean loaded = !cw_text_is (before, "document", cw_text_at (after, "document"));
  gboolean moved = !cw_text_is (before, "url", cw_text_at (after, "url"));
  gboolean is_input = deed == CW_DEED_CLICK || deed == CW_DEED_TOUCH;
  gboolean travelled = loaded ? moved : deed == CW_DEED_CLICK && followed_route (before, after);
  gboolean written = update_marks (self);

  self->loads += loaded;
  if (loaded)
    self->settled = cw_value_get_number (after, "inputs") == 0 && (moved || !is_input);
  else if (!travelled && deed != CW_DEED_WAIT && deed != CW_DEED_LOOK)
    self->settled = FALSE;

  /* What input wrote in a foreign frame, or just before it left the origin, cannot be seen. */
  if (is_input && (!cw_text_is (before, "origin", cw_text_at (after, "origin")) ||
                   (!travelled && (written || cw_value_get_boolean (before, "foreign")))))
    self->harmless = FALSE;
}

static gboolean
take_stock (CwObserver *self, CwDeed deed, GCancellable *cancellable)
{
  g_autoptr (CwValue) before = NULL;

  if (!self->harmless || self->page == NULL || (self->stock == NULL && deed != CW_DEED_OPEN))
    return self->harmless;
  before = self->stock;
  self->stock = cw_page_take_stock (self->page, cancellable);
  self->is_stale = FALSE;
  if (self->stock == NULL || cw_value_get_boolean (self->stock, "hidden"))
    self->harmless = FALSE;
  else
    judge (self, deed, before);
  return self->harmless;
}

gboolean
cw_observer_refresh (CwObserver *self, GCancellable *cancellable)
{
  return take_stock (self, CW_DEED_LOOK, cancellable);
}

static gboolean
check_history (CwObserver *self, GError **error)
{
  g_autofree char *url =
      self->visited != NULL && self->page != NULL ? cw_page_dup_url (self->page) : NULL;
  gboolean is_astray =
      url != NULL && g_hash_table_add (self->visited, g_strdup (url)) && self->went_back;

  /* A move is announced when it starts, and may end only during a later step. */
  self->went_back &= url != NULL && g_strcmp0 (url, self->last_address) == 0;
  cw_set_text (&self->last_address, url);
  return !is_astray ||
         cw_fault (error, CW_STEP_ERROR_INVALID,
                   _ ("The page went back in its history, which lacks the steps that were reused"));
}

gboolean
cw_observer_note (CwObserver *self, CwDeed deed, GCancellable *cancellable, GError **error)
{
  if (deed == CW_DEED_OTHER || self->went_back)
    self->harmless = FALSE;
  if (deed == CW_DEED_LOOK)
    self->is_stale = TRUE;
  else
    take_stock (self, deed, cancellable);
  return check_history (self, error);
}

void
cw_observer_note_jump (CwObserver *self)
{
  g_clear_pointer (&self->visited, g_hash_table_unref);
  self->visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  check_history (self, NULL);
}

void
cw_observer_reset (CwObserver *self, CwValue *stock)
{
  g_autoptr (CwValue) old = self->stock;

  self->stock = cw_value_ref (stock);
  self->harmless = self->settled = TRUE;
  self->is_stale = self->went_back = FALSE;
  cw_observer_begin (self);
}

static void
begin_mark (gpointer name, gpointer data, gpointer unused)
{
  ((Mark *) data)->first = g_strdup (((Mark *) data)->value);
}

void
cw_observer_begin (CwObserver *self)
{
  g_hash_table_unref (self->marks);
  self->marks = list_marks (self->stock);
  g_hash_table_foreach (self->marks, begin_mark, NULL);
  self->loads = 0;
}

/* A session's id differs each time, so only its being there can count. It is told from data by its
 * form, and by being written once, or by the server on every load. */
static gboolean
is_token (CwObserver *self, Mark *mark)
{
  gsize length = strspn (mark->value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+/=_.:%-");

  return length >= SHORTEST_TOKEN && mark->value[length] == '\0' &&
         ((mark->first == NULL && mark->writes == 1) ||
          (mark->is_servers && mark->writes >= self->loads));
}

char *
cw_observer_dup_look (CwObserver *self)
{
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (self->marks), (GCompareFunc) g_strcmp0);
  g_autoptr (GString) look = g_string_new (cw_text_at (self->stock, "sight"));

  for (GList *name = names; name != NULL; name = name->next) {
    Mark *mark = g_hash_table_lookup (self->marks, name->data);

    if (g_strcmp0 (mark->first, mark->value) != 0)
      g_string_append_printf (look, "\n%s\n%s", (char *) name->data,
                              mark->value == NULL     ? "\x01removed"
                              : is_token (self, mark) ? "\x01token"
                                                      : mark->value);
  }
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, look->str, (gssize) look->len);
}
