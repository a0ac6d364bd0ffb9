/* HTTP requests on the page's behalf. They are made here, since the page's own would be bound by
 * its origin, and could neither set every header nor read every answer. */

#include "config.h"

#include "device/cw-page-private.h"
#include "model/cw-json.h"

#include <glib/gi18n-lib.h>
#include <libsoup/soup.h>

#define MAX_BODY (32 << 20)

static SoupCookie *
to_soup_cookie (CwValue *cookie)
{
  SoupCookie *result =
      soup_cookie_new (cw_text_at (cookie, "name"), cw_text_at (cookie, "value"),
                       cw_text_at (cookie, "domain"), cw_text_at (cookie, "path"), -1);

  soup_cookie_set_secure (result, cw_value_get_boolean (cookie, "secure"));
  soup_cookie_set_http_only (result, cw_value_get_boolean (cookie, "httpOnly"));
  return result;
}

static void
on_cookie_changed (SoupCookieJar *jar, SoupCookie *old, SoupCookie *new, CwValue *changes)
{
  SoupCookie *cookie = new != NULL ? new : old;
  GDateTime *expires = soup_cookie_get_expires (cookie);
  CwValue *change =
      cw_record ("s:name", soup_cookie_get_name (cookie), "s:value", soup_cookie_get_value (cookie),
                 "s:domain", soup_cookie_get_domain (cookie), "s:path",
                 soup_cookie_get_path (cookie), "b:secure", soup_cookie_get_secure (cookie),
                 "b:httpOnly", soup_cookie_get_http_only (cookie), NULL);

  if (new == NULL || expires != NULL)
    cw_value_set_int (change, "expires", new != NULL ? g_date_time_to_unix (expires) : 1);
  cw_value_append (changes, change);
}

static gboolean
is_token (const char *text)
{
  return g_regex_match_simple ("\\A[A-Za-z0-9!#$%&'*+.^_`|~-]+\\z", text, 0, 0);
}

static gboolean
add_headers (CwCall *call, SoupMessage *message, CwValue *headers)
{
  for (guint i = 0; i < cw_value_length (headers); i++) {
    const char *name = cw_value_key_at (headers, i);
    g_autofree char *value = cw_value_to_text (cw_value_at (headers, i));

    if (name == NULL)
      return cw_call_fail (call, CW_STEP_ERROR_INVALID,
                           _ ("Headers must be an object of names and values"));
    if (!is_token (name) || strpbrk (value, "\r\n") != NULL)
      return cw_call_fail (call, CW_STEP_ERROR_INVALID, _ ("The header “%s” is not valid"), name);
    soup_message_headers_replace (soup_message_get_request_headers (message), name, value);
  }
  return TRUE;
}

static SoupMessage *
build_message (CwCall *call, const char *method, const char *url, CwValue *headers, CwValue *body)
{
  g_autofree char *verb = g_ascii_strup (method != NULL ? method : "GET", -1);
  g_autoptr (GUri) uri = g_uri_parse (url, SOUP_HTTP_URI_FLAGS | G_URI_FLAGS_PARSE_RELAXED, NULL);
  g_autoptr (SoupMessage) message = NULL;

  if (!is_token (verb)) {
    cw_call_fail (call, CW_STEP_ERROR_INVALID, _ ("“%s” is not an HTTP method"), verb);
    return NULL;
  }
  if (uri == NULL || g_uri_get_host (uri) == NULL || *g_uri_get_host (uri) == '\0' ||
      !g_strv_contains ((const char *const[]){ "http", "https", NULL }, g_uri_get_scheme (uri))) {
    cw_call_fail (call, CW_STEP_ERROR_INVALID, _ ("“%s” is not an HTTP address"), url);
    return NULL;
  }
  message = soup_message_new_from_uri (verb, uri);
  if (cw_value_kind (body) != CW_VALUE_NULL) {
    char *text = cw_value_to_text (body);
    g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

    soup_message_set_request_body_from_bytes (
        message,
        cw_value_kind (body) == CW_VALUE_TEXT ? "text/plain; charset=utf-8" : "application/json",
        bytes);
  }
  return add_headers (call, message, headers) ? g_steal_pointer (&message) : NULL;
}

typedef struct {
  GCancellable *stop;
  GAsyncResult *result;
  gsize received;
} Exchange;

static void
on_finished (GObject *session, GAsyncResult *result, gpointer data)
{
  ((Exchange *) data)->result = g_object_ref (result);
}

static void
on_body_data (SoupMessage *message, guint size, Exchange *exchange)
{
  exchange->received += size;
  if (exchange->received > MAX_BODY)
    g_cancellable_cancel (exchange->stop);
}

static gboolean
on_time_up (GCancellable *cancellable, gpointer stop)
{
  g_cancellable_cancel (stop);
  return G_SOURCE_REMOVE;
}

static GBytes *
exchange_in (CwCall *call, GMainContext *context, SoupCookieJar *jar, SoupMessage *message)
{
  g_autoptr (SoupSession) session = soup_session_new_with_options ("timeout", 0, NULL);
  g_autoptr (GSource) timer = g_cancellable_source_new (call->step->cancellable);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GError) cause = NULL;
  Exchange exchange = { stop };
  GBytes *body;

  g_source_set_ready_time (timer, MAX (call->deadline, call->start + G_TIME_SPAN_SECOND));
  g_source_set_callback (timer, G_SOURCE_FUNC (on_time_up), stop, NULL);
  g_source_attach (timer, context);
  soup_session_add_feature (session, SOUP_SESSION_FEATURE (jar));
  g_signal_connect (message, "got-body-data", G_CALLBACK (on_body_data), &exchange);
  soup_session_send_and_read_async (session, message, G_PRIORITY_DEFAULT, stop, on_finished,
                                    &exchange);
  while (exchange.result == NULL)
    g_main_context_iteration (context, TRUE);
  body = soup_session_send_and_read_finish (session, exchange.result, &cause);
  g_object_unref (exchange.result);
  g_signal_handlers_disconnect_by_data (message, &exchange);
  g_source_destroy (timer);
  soup_session_abort (session);

  if (body != NULL || g_cancellable_set_error_if_cancelled (call->step->cancellable, &call->error))
    return body;
  if (exchange.received > MAX_BODY)
    cw_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The answer is larger than 32 MiB"));
  else if (g_cancellable_is_cancelled (stop))
    cw_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The request was not answered within %u ms"),
                  call->step->timeout_ms);
  else
    cw_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The request failed: %s"), cause->message);
  return NULL;
}

static GBytes *
exchange (CwCall *call, SoupCookieJar *jar, SoupMessage *message)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  GBytes *body;

  g_main_context_push_thread_default (context);
  body = exchange_in (call, context, jar, message);
  while (g_main_context_iteration (context, FALSE))
    continue;
  g_main_context_pop_thread_default (context);
  return body;
}

static void
add_header (const char *name, const char *value, gpointer headers)
{
  g_autofree char *key = g_ascii_strdown (name, -1);
  const char *earlier = cw_value_get_text (headers, key);
  g_autofree char *joined =
      earlier != NULL ? g_strjoin (", ", earlier, value, NULL) : g_strdup (value);

  cw_value_set_text (headers, key, joined);
}

static CwValue *
describe_answer (SoupMessage *message, GBytes *body)
{
  gsize size;
  const char *data = g_bytes_get_data (body, &size);
  g_autofree char *text = g_utf8_make_valid (size > 0 ? data : "", (gssize) size);
  CwValue *json = cw_json_parse_message (text, -1, NULL);
  CwValue *headers = cw_value_new_object ();

  soup_message_headers_foreach (soup_message_get_response_headers (message), add_header, headers);
  return cw_record ("i:status", soup_message_get_status (message), "t:headers", headers, "s:text",
                    text, "t:json", json != NULL ? json : cw_value_new_null (), NULL);
}

static CwValue *
request (CwCall *call, SoupMessage *message)
{
  CwPage *page = call->page;
  CwLimit limit = cw_call_get_limit (call);
  g_autoptr (CwValue) cookies = page->driver->get_cookies (page->context, &limit, &call->error);
  g_autoptr (CwValue) changes = cw_value_new_list ();
  g_autoptr (SoupCookieJar) jar = soup_cookie_jar_new ();
  g_autoptr (GBytes) body = NULL;

  if (cookies == NULL)
    return NULL;
  for (guint i = 0; i < cw_value_length (cookies); i++)
    soup_cookie_jar_add_cookie (jar, to_soup_cookie (cw_value_at (cookies, i)));
  g_signal_connect (jar, "changed", G_CALLBACK (on_cookie_changed), changes);
  body = exchange (call, jar, message);
  if (body != NULL && cw_value_length (changes) > 0)
    page->driver->set_cookies (page->context, changes, &limit, &call->error);
  return body != NULL ? describe_answer (message, body) : NULL;
}

CwValue *
cw_page_request (CwPage *self, CwPageStep *step, const char *method, const char *url,
                 CwValue *headers, CwValue *body, GError **error)
{
  CwCall call;
  g_autoptr (SoupMessage) message = NULL;

  if (!cw_page_check_no_dialog (self, step, error))
    return NULL;
  call = cw_call_begin (self, step);
  message = build_message (&call, method, url, headers, body);
  return cw_call_end_with (&call, message != NULL ? request (&call, message) : NULL, error);
}
