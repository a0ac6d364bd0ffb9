/* Uploads, and the downloads of a Firefox on this machine. */

#include "config.h"

#include "device/webdriver/cw-webdriver-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define GZIP_HEADER 10
#define GZIP_TRAILER 8 /* the checksum, and the size */

static GBytes *
gzip_file (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) in = g_file_read (file, NULL, error);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) out = g_converter_output_stream_new (memory, G_CONVERTER (gzip));

  if (in == NULL || g_output_stream_splice (out, G_INPUT_STREAM (in),
                                            G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error) < 0)
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

static void
put (GString *zip, guint64 number, int n_bytes)
{
  for (int i = 0; i < n_bytes; i++, number >>= 8)
    g_string_append_c (zip, (char) (number & 0xff));
}

/* What both of an entry's headers say. */
static void
describe_entry (GString *zip, const char *trailer, gsize packed_size, const char *name)
{
  put (zip, 20, 2);       /* the version that can unpack it */
  put (zip, 0x800, 2);    /* its name is in UTF-8 */
  put (zip, 8, 2);        /* deflated */
  put (zip, 0x210000, 4); /* on 1 January 1980 */
  g_string_append_len (zip, trailer, 4);
  put (zip, packed_size, 4);
  g_string_append_len (zip, trailer + 4, 4);
  put (zip, strlen (name), 2);
  put (zip, 0, 2);
}

/* A grid takes a file as a ZIP archive of one entry, in Base64. gzip has the same compression and
 * the same checksum. */
static char *
pack (const char *path, GError **error)
{
  g_autoptr (GBytes) gzipped = gzip_file (path, error);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GString) zip = g_string_new ("PK\3\4");
  const char *packed;
  gsize size, directory, end;

  if (gzipped == NULL)
    return NULL;
  packed = (const char *) g_bytes_get_data (gzipped, &size) + GZIP_HEADER;
  size -= GZIP_HEADER + GZIP_TRAILER;
  describe_entry (zip, packed + size, size, name);
  g_string_append (zip, name);
  g_string_append_len (zip, packed, (gssize) size);

  directory = zip->len;
  g_string_append (zip, "PK\1\2");
  put (zip, 20, 2);
  describe_entry (zip, packed + size, size, name);
  put (zip, 0, 14); /* no comment or attributes, and the entry is at the start */
  g_string_append (zip, name);

  end = zip->len;
  g_string_append (zip, "PK\5\6");
  put (zip, 0, 4);
  put (zip, 1, 2);
  put (zip, 1, 2);
  put (zip, end - directory, 4);
  put (zip, directory, 4);
  put (zip, 0, 2);
  return g_base64_encode ((guchar *) zip->str, zip->len);
}

/* Gives the file's path on the browser's machine. Grid 4 has the first command, and Grid 3 and
 * chromedriver the second. */
static char *
send_file (CwWebDriverContext *self, const char *path, const CwLimit *limit, GError **error)
{
  g_autofree char *zip = pack (path, error);
  g_autoptr (CwValue) body = cw_record ("s:file", zip, NULL);
  g_autoptr (CwValue) there = NULL;

  if (zip == NULL)
    return NULL;
  there = cw_webdriver_ask (self, "POST", "/se/file", cw_value_ref (body), limit, NULL);
  if (there == NULL)
    there = cw_webdriver_ask (self, "POST", "/file", cw_value_ref (body), limit, error);
  return there != NULL ? cw_value_to_text (there) : NULL;
}

static gboolean
set_files (CwContext *context, const char *frame, const char *const *paths, const CwLimit *limit,
           GError **error)
{
  CwWebDriverContext *self = CW_WEBDRIVER_CONTEXT (context);
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (CwValue) input = NULL;
  g_autofree char *id = NULL;
  g_autofree char *command = NULL;

  for (; *paths != NULL; paths++) {
    g_autofree char *path =
        self->geckodriver != NULL ? g_strdup (*paths) : send_file (self, *paths, limit, error);

    if (path == NULL)
      return FALSE;
    g_string_append_printf (lines, "%s%s", lines->len > 0 ? "\n" : "", path);
  }
  input = cw_webdriver_call (self, frame, "offerInput", NULL, limit, error);
  if (input == NULL)
    return FALSE;
  id = cw_value_to_text (cw_value_get (input, CW_ELEMENT_KEY));
  g_strcanon (id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
  command = g_strdup_printf ("/element/%s/value", id);
  return cw_webdriver_post (self, command, cw_record ("s:text", lines->str, NULL), limit, error);
}

/* Firefox writes NAME.….part beside an empty NAME, and puts it in its place at the end. */
static char *
find_download (const char *folder, gboolean *is_running)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *found = NULL;

  *is_running = FALSE;
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    if (g_str_has_suffix (name, ".part"))
      *is_running = TRUE;
    else if (found == NULL)
      found = g_strdup (name);
  }
  return found;
}

/* The placeholder may come a moment before its part, so an empty file must stay so for a while. */
static gboolean
is_complete (const char *path, CwValue *download)
{
  GStatBuf info = { 0 };

  return (g_stat (path, &info) == 0 && info.st_size > 0) ||
         g_get_monotonic_time () > (gint64) cw_value_get_number (download, "empty_until");
}

gboolean
cw_webdriver_notice_download (CwWebDriverContext *self)
{
  const char *folder = self->geckodriver != NULL ? self->geckodriver->downloads : NULL;
  gboolean is_running = FALSE;
  g_autofree char *name = folder != NULL ? find_download (folder, &is_running) : NULL;
  gboolean is_new = !cw_text_is (self->download, "state", "running");
  g_autofree char *path = NULL;
  g_autofree char *kept = NULL;
  g_autoptr (CwValue) old = NULL;

  if (name == NULL)
    return FALSE;
  old = self->download;
  if (is_new) {
    g_autofree char *id = g_uuid_string_random ();

    self->download = cw_record ("s:id", id, "s:state", "running", "d:empty_until",
                                (double) (g_get_monotonic_time () + G_TIME_SPAN_SECOND), NULL);
    cw_value_append (self->events, cw_record ("s:type", "download", NULL));
  } else {
    self->download = cw_value_copy (old);
  }
  cw_value_set_text (self->download, "name", name);
  path = g_build_filename (folder, name, NULL);
  /* Moved away, it leaves its name free for the next. */
  kept = g_build_filename (folder, "..", cw_text_at (self->download, "id"), NULL);
  if (!is_running && is_complete (path, self->download) && g_rename (path, kept) == 0) {
    cw_value_set_text (self->download, "path", kept);
    cw_value_set_text (self->download, "state", "done");
  }
  return is_new;
}

void
cw_webdriver_init_files (CwContextInterface *iface)
{
  iface->set_files = set_files;
}
