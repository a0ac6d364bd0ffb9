/* HTTP requests on the page's behalf. They are made here, since the page's own would be bound by
 * its origin, and could neither set every header nor read every answer. */

#include "config.h"

#include "device/cw-page-private.h"
#include "device/cw-settings.h"
#include "model/cw-deadline.h"
#include "model/cw-json.h"

#include <glib/gi18n-lib.h>
#include <libsoup/soup.h>

#define MAX_BODY (32 << 20)
#define READ_SIZE 65536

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
add_headers (CwPageCall *call, SoupMessage *message, CwValue *headers)
{
  if (cw_value_kind (headers) != CW_VALUE_NULL && cw_value_kind (headers) != CW_VALUE_OBJECT)
    return cw_page_call_fail (call, CW_STEP_ERROR_INVALID,
                              _ ("Headers must be an object of names and values"));
  for (guint i = 0; i < cw_value_length (headers); i++) {
    const char *name = cw_value_key_at (headers, i);
    g_autofree char *value = cw_value_to_text (cw_value_at (headers, i));

    if (!is_token (name) || strpbrk (value, "\r\n") != NULL)
      return cw_page_call_fail (call, CW_STEP_ERROR_INVALID, _ ("The header “%s” is not valid"),
                                name);
    soup_message_headers_replace (soup_message_get_request_headers (message), name, value);
  }
  return TRUE;
}

static SoupMessage *
build_message (CwPageCall *call, const char *method, const char *url, CwValue *headers,
               CwValue *body)
{
  g_autofree char *verb = g_ascii_strup (method != NULL ? method : "GET", -1);
  g_autoptr (GUri) uri = g_uri_parse (url, SOUP_HTTP_URI_FLAGS | G_URI_FLAGS_PARSE_RELAXED, NULL);
  g_autoptr (SoupMessage) message = NULL;

  if (!is_token (verb)) {
    cw_page_call_fail (call, CW_STEP_ERROR_INVALID, _ ("“%s” is not an HTTP method"), verb);
    return NULL;
  }
  if (uri == NULL || g_uri_get_host (uri) == NULL || *g_uri_get_host (uri) == '\0' ||
      !g_strv_contains ((const char *const[]){ "http", "https", NULL }, g_uri_get_scheme (uri))) {
    cw_page_call_fail (call, CW_STEP_ERROR_INVALID, _ ("“%s” is not an HTTP address"), url);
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
  GByteArray *body;
  GError *error;
  gboolean ended;
} Exchange;

static void
on_read (GObject *stream, GAsyncResult *result, gpointer data)
{
  Exchange *exchange = data;
  g_autoptr (GBytes) bytes =
      g_input_stream_read_bytes_finish (G_INPUT_STREAM (stream), result, &exchange->error);

  exchange->ended =
      bytes == NULL || g_bytes_get_size (bytes) == 0 || exchange->body->len > MAX_BODY;
  if (exchange->ended)
    return;
  g_byte_array_append (exchange->body, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_input_stream_read_bytes_async (G_INPUT_STREAM (stream), READ_SIZE, G_PRIORITY_DEFAULT,
                                   exchange->stop, on_read, exchange);
}

static void
on_sent (GObject *session, GAsyncResult *result, gpointer data)
{
  Exchange *exchange = data;
  g_autoptr (GInputStream) stream =
      soup_session_send_finish (SOUP_SESSION (session), result, &exchange->error);

  exchange->ended = stream == NULL;
  if (stream != NULL)
    g_input_stream_read_bytes_async (stream, READ_SIZE, G_PRIORITY_DEFAULT, exchange->stop, on_read,
                                     exchange);
}

static GBytes *
exchange_in (CwPageCall *call, GMainContext *context, SoupCookieJar *jar, SoupMessage *message)
{
  g_autoptr (SoupSession) session = soup_session_new_with_options ("timeout", 0, NULL);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GSource) timer =
      cw_deadline_attach (context, MAX (call->deadline, call->start + G_TIME_SPAN_SECOND),
                          call->step->cancellable, stop);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GByteArray) body = g_byte_array_new ();
  Exchange exchange = { stop, body };

  cw_settings_apply (call->page->settings, session, message);
  soup_session_add_feature (session, SOUP_SESSION_FEATURE (jar));
  soup_session_send_async (session, message, G_PRIORITY_DEFAULT, stop, on_sent, &exchange);
  while (!exchange.ended)
    g_main_context_iteration (context, TRUE);
  cause = exchange.error;
  g_source_destroy (timer);
  soup_session_abort (session);

  if (g_cancellable_set_error_if_cancelled (call->step->cancellable, &call->error))
    return NULL;
  if (body->len > MAX_BODY)
    cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The answer is larger than 32 MiB"));
  else if (cause == NULL)
    return g_byte_array_free_to_bytes (g_steal_pointer (&body));
  else if (g_cancellable_is_cancelled (stop))
    cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The request was not answered within %u ms"),
                       call->step->timeout_ms);
  else
    cw_page_call_fail (call, CW_STEP_ERROR_FAILED, _ ("The request failed: %s"), cause->message);
  return NULL;
}

static GBytes *
exchange (CwPageCall *call, SoupCookieJar *jar, SoupMessage *message)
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
request (CwPageCall *call, SoupMessage *message)
{
  CwPage *page = call->page;
  CwLimit limit = cw_page_call_get_limit (call);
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
  CwPageCall call;
  g_autoptr (SoupMessage) message = NULL;

  if (!cw_page_check_no_dialog (self, step, error))
    return NULL;
  call = cw_page_call_begin (self, step);
  message = build_message (&call, method, url, headers, body);
  return cw_page_call_end_with (&call, message != NULL ? request (&call, message) : NULL, error);
}
