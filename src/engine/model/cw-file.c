#include "config.h"

#include "model/cw-file.h"

#include "model/cw-case.h"
#include "model/cw-error.h"
#include "model/cw-json.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static gboolean
refuse_size (GError **error, guint64 size)
{
  g_autofree char *found = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);

  return cw_refuse_size (error, _ ("The file is too large: it has %s, and the limit is %d MiB"),
                         found, CW_MAX_FILE_SIZE >> 20);
}

/* A pipe or a device could keep a reader waiting for ever. */
static GBytes *
read_regular_file (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::type,standard::size",
                                                  G_FILE_QUERY_INFO_NONE, cancellable, error);

  if (info == NULL)
    return NULL;
  if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
    cw_refuse (error, _ ("It is a folder, not a file"));
  else if (g_file_info_get_file_type (info) == G_FILE_TYPE_SYMBOLIC_LINK)
    cw_refuse (error, _ ("It is a link that leads nowhere"));
  else if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    cw_refuse (error, _ ("It is not a regular file"));
  else if (g_file_info_get_size (info) > CW_MAX_FILE_SIZE)
    refuse_size (error, g_file_info_get_size (info));
  else
    return g_file_load_bytes (file, cancellable, NULL, error);
  return NULL;
}

static void
propagate_read_error (GError **error, GError *cause)
{
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_set_error_literal (error, CW_INPUT_ERROR, CW_INPUT_ERROR_NOT_FOUND,
                         _ ("There is no such file"));
  else if (cause->domain == CW_INPUT_ERROR ||
           g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else
    cw_refuse (error, "%s", cause->message);
}

/* With no BOM, the zero bytes of the first character tell, since our formats begin in ASCII. */
static const char *
detect_encoding (const guint8 *data, gsize size)
{
  if (size >= 4 && data[0] == 0 && data[1] == 0)
    return "UTF-32BE";
  if (size >= 4 && data[2] == 0 && data[3] == 0)
    return "UTF-32LE";
  if (size >= 2 && (data[0] == 0 || (data[0] == 0xfe && data[1] == 0xff)))
    return "UTF-16BE";
  if (size >= 2 && (data[1] == 0 || (data[0] == 0xff && data[1] == 0xfe)))
    return "UTF-16LE";
  return NULL;
}

static char *
refuse_encoding (GError **error, const char *text, const char *bad)
{
  guint line = 1;

  for (const char *p = text; p < bad; p++)
    line += *p == '\n';
  cw_refuse (error, _ ("Line %u is not text in UTF-8 or UTF-16. Save the file as UTF-8"), line);
  return NULL;
}

static char *
decode (GBytes *bytes, GError **error)
{
  static const char bom[] = "\xef\xbb\xbf";
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);
  const char *encoding = detect_encoding ((const guint8 *) text, size);
  g_autofree char *converted = NULL;
  const char *bad;

  if (size == 0)
    return g_strdup ("");
  if (encoding != NULL) {
    text = converted = g_convert (text, size, "UTF-8", encoding, NULL, &size, NULL);
    if (text == NULL) {
      cw_refuse (error, _ ("It is not text in UTF-8 or UTF-16"));
      return NULL;
    }
  }
  if (!g_utf8_validate_len (text, size, &bad))
    return refuse_encoding (error, text, bad);
  while (size >= strlen (bom) && memcmp (text, bom, strlen (bom)) == 0) {
    text += strlen (bom);
    size -= strlen (bom);
  }
  return g_strndup (text, size);
}

char *
cw_file_read_text (GFile *file, char **etag, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes = read_regular_file (file, cancellable, &cause);
  char *text = bytes != NULL ? decode (bytes, &cause) : NULL;

  if (text == NULL) {
    propagate_read_error (error, cause);
    cw_file_prefix_error (file, error);
  } else if (etag != NULL) {
    *etag = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  }
  return text;
}

/* Windows-1252 hardly ever has a UTF-8 character by chance, so a file with one is a mixture. */
static gboolean
is_legacy_text (const char *text, gsize size)
{
  gboolean has_high_byte = FALSE;

  for (gsize i = 0; i < size; i++) {
    gboolean starts_utf8 = (guchar) text[i] >= 0xc2 && (guchar) text[i] <= 0xc5;

    if (text[i] == '\0' || (starts_utf8 && i + 1 < size && g_utf8_validate_len (text + i, 2, NULL)))
      return FALSE;
    has_high_byte |= (guchar) text[i] >= 0x80;
  }
  return has_high_byte && detect_encoding ((const guint8 *) text, size) == NULL &&
         !g_utf8_validate_len (text, size, NULL) &&
         (size < 3 || memcmp (text, "\xef\xbb\xbf", 3) != 0);
}

char *
cw_file_read_any_text (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = read_regular_file (file, cancellable, NULL);
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;
  char *text = is_legacy_text (data, size)
                   ? g_convert (data, (gssize) size, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL)
                   : NULL;

  if (size >= 4 && (memcmp (data, "PK\3\4", 4) == 0 || memcmp (data, "\xd0\xcf\x11\xe0", 4) == 0)) {
    g_free (text);
    cw_refuse (error, _ ("It is a workbook or an archive, not text. Save the sheet as CSV"));
    cw_file_prefix_error (file, error);
    return NULL;
  }
  return text != NULL ? text : cw_file_read_text (file, NULL, cancellable, error);
}

static gboolean
has_merge_conflict (const char *text)
{
  return (g_str_has_prefix (text, "<<<<<<< ") || strstr (text, "\n<<<<<<< ") != NULL) &&
         strstr (text, "\n>>>>>>> ") != NULL;
}

/* Reading millions of them would take seconds. Near the limit, the readers say more exactly. */
static gboolean
check_node_count (const char *text, GError **error)
{
  guint count = cw_json_count_members (text, "nodes");

  return count <= 2 * CW_MAX_BLOCKS ||
         cw_refuse_size (error, _ ("It has %u blocks or screens, and the limit is %d"), count,
                         CW_MAX_BLOCKS);
}

CwValue *
cw_file_read_json (GFile *file, char **etag, GCancellable *cancellable, GError **error)
{
  g_autofree char *found_etag = NULL;
  g_autofree char *text =
      cw_file_read_text (file, etag != NULL ? &found_etag : NULL, cancellable, error);
  CwValue *value = NULL;

  if (text == NULL)
    return NULL;
  if (has_merge_conflict (text))
    cw_refuse (error, _ ("It has the marks of a merge conflict (<<<<<<<). Resolve that first"));
  else if (check_node_count (text, error))
    value = cw_json_parse (text, -1, error);

  if (value == NULL)
    cw_file_prefix_error (file, error);
  else if (etag != NULL)
    *etag = g_steal_pointer (&found_etag);
  return value;
}

static gboolean
check_unchanged (GFile *file, const char *etag, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes = read_regular_file (file, cancellable, &cause);
  g_autofree char *found =
      bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;

  if (g_strcmp0 (found, etag) == 0 || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("The file has changed on disk since it was read"));
  return FALSE;
}

/* GIO's own replacing writes in place through a link, and when the file is new. */
static gboolean
replace_local (const char *path, const char *text, gssize length, GError **error)
{
  g_autofree char *real = realpath (path, NULL);
  g_autoptr (GError) cause = NULL;
  GStatBuf old;
  gboolean exists = real != NULL && g_stat (real, &old) == 0;

  if (exists && !S_ISREG (old.st_mode))
    return cw_refuse (error, _ ("It is not a regular file"));
  if (exists && g_access (real, W_OK) != 0)
    return cw_refuse (error, _ ("The file is read-only"));
  if (!g_file_set_contents_full (exists ? real : path, text, length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                 exists ? old.st_mode & 0777 : 0666, &cause)) {
    if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
      return cw_refuse (error, _ ("Its folder does not exist"));
    if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_ACCES) ||
        g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_ROFS))
      return cw_refuse (error, _ ("Its folder is read-only"));
    return cw_refuse (error, "%s", cause->message);
  }
  /* The umask has been applied to the new file, but not to the old one. */
  if (exists)
    g_chmod (real, old.st_mode & 0777);
  return TRUE;
}

static gboolean
replace (GFile *file, const char *data, gssize length, GCancellable *cancellable, GError **error)
{
  if (g_file_is_native (file))
    return replace_local (g_file_peek_path (file), data, length, error);
  return g_file_replace_contents (file, data, length < 0 ? strlen (data) : (gsize) length, NULL,
                                  FALSE, G_FILE_CREATE_NONE, NULL, cancellable, error);
}

gboolean
cw_file_check_limits (const char *json, GError **error)
{
  return strlen (json) > CW_MAX_FILE_SIZE ? refuse_size (error, strlen (json))
                                          : cw_json_check_limits (json, error);
}

gboolean
cw_file_write (GFile *file, const char *text, const char *etag, char **new_etag,
               GCancellable *cancellable, GError **error)
{
  if (!cw_file_check_limits (text, error) ||
      (etag != NULL && !check_unchanged (file, etag, cancellable, error)) ||
      g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !replace (file, text, -1, cancellable, error)) {
    cw_file_prefix_error (file, error);
    return FALSE;
  }
  if (new_etag != NULL)
    *new_etag = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  return TRUE;
}

gboolean
cw_file_export (GFile *file, const char *data, gssize length, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GError) unmade = NULL;

  if (folder != NULL)
    g_file_make_directory_with_parents (folder, NULL, &unmade);
  if (unmade != NULL && !g_file_query_exists (folder, NULL))
    cw_refuse (error, "%s", unmade->message);
  else if (replace (file, data, length, NULL, error))
    return TRUE;
  cw_file_prefix_error (file, error);
  return FALSE;
}

static gboolean
collect (GFile *folder, const char *suffix, GPtrArray *files, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, "standard::name,standard::type",
                                 G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, cancellable, error);
  GFileInfo *info;
  GFile *child;

  while (children != NULL &&
         g_file_enumerator_iterate (children, &info, &child, cancellable, error)) {
    const char *name = info != NULL ? g_file_info_get_name (info) : NULL;

    if (name == NULL)
      return TRUE;
    if (*name == '.' || strcmp (name, "node_modules") == 0)
      continue;
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY) {
      if (!collect (child, suffix, files, cancellable, error))
        return FALSE;
    } else if (cw_name_has_suffix (name, suffix)) {
      g_ptr_array_add (files, g_object_ref (child));
    }
  }
  return FALSE;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (g_file_peek_path (*(GFile **) a), g_file_peek_path (*(GFile **) b));
}

GPtrArray *
cw_file_list (GFile *folder, const char *suffix, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) cause = NULL;

  if (!collect (folder, suffix, files, cancellable, &cause)) {
    propagate_read_error (error, cause);
    cw_file_prefix_error (folder, error);
    return NULL;
  }
  g_ptr_array_sort (files, compare_files);
  return g_steal_pointer (&files);
}
