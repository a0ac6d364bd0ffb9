#include "config.h"

#include "run/values/cw-filters.h"

#include "run/values/cw-fault.h"

#include <glib/gi18n-lib.h>

typedef struct {
  GChecksumType hash;
  guint64 digits;
  guint64 period;
} Settings;

/* Sites show seeds in either case, in groups, and with or without padding. */
static GBytes *
decode_base32 (const char *text)
{
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint buffer = 0;
  guint bits = 0;

  for (const char *p = text; p != NULL && *p != '\0'; p++) {
    const char *letter = strchr (alphabet, g_ascii_toupper (*p));

    if (g_ascii_isspace (*p) || *p == '-' || *p == '=')
      continue;
    if (letter == NULL)
      return NULL;
    buffer = (buffer << 5) | (guint) (letter - alphabet);
    bits += 5;
    if (bits >= 8) {
      bits -= 8;
      g_byte_array_append (bytes, &(guint8){ buffer >> bits }, 1);
    }
  }
  return bytes->len > 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&bytes)) : NULL;
}

static gboolean
read_hash (const char *name, GChecksumType *hash)
{
  static const char *const names[] = {
    [G_CHECKSUM_SHA1] = "SHA1",
    [G_CHECKSUM_SHA256] = "SHA256",
    [G_CHECKSUM_SHA512] = "SHA512",
  };

  for (*hash = G_CHECKSUM_SHA1; *hash <= G_CHECKSUM_SHA512; (*hash)++)
    if (name == NULL || g_ascii_strcasecmp (name, names[*hash]) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
read_setting (const char *text, guint64 least, guint64 most, guint64 *setting)
{
  return text == NULL || g_ascii_string_to_unsigned (text, 10, least, most, setting, NULL);
}

static GBytes *
read_seed (const char *seed, Settings *settings)
{
  const char *query = strchr (seed, '?');
  g_autoptr (GHashTable) parameters = NULL;

  if (!g_str_has_prefix (seed, "otpauth://totp/") || query == NULL)
    return decode_base32 (seed);
  parameters = g_uri_parse_params (query + 1, -1, "&", G_URI_PARAMS_CASE_INSENSITIVE, NULL);
  if (parameters == NULL ||
      !read_hash (g_hash_table_lookup (parameters, "algorithm"), &settings->hash) ||
      !read_setting (g_hash_table_lookup (parameters, "digits"), 6, 9, &settings->digits) ||
      !read_setting (g_hash_table_lookup (parameters, "period"), 1, G_MAXINT, &settings->period))
    return NULL;
  return decode_base32 (g_hash_table_lookup (parameters, "secret"));
}

char *
cw_totp (const char *seed, gint64 seconds, GError **error)
{
  Settings settings = { G_CHECKSUM_SHA1, 6, 30 };
  g_autoptr (GBytes) key = read_seed (seed, &settings);
  g_autoptr (GHmac) hmac = NULL;
  guint64 counter = GUINT64_TO_BE (seconds / settings.period);
  guint8 digest[64];
  gsize length = sizeof digest;
  guint32 code;
  guint32 modulus = 1;

  if (key == NULL) {
    cw_fault (error, CW_STEP_ERROR_INVALID,
              _ ("The seed for totp is neither Base32 nor an otpauth://totp/ address"));
    return NULL;
  }
  hmac = g_hmac_new (settings.hash, g_bytes_get_data (key, NULL), g_bytes_get_size (key));
  g_hmac_update (hmac, (const guchar *) &counter, sizeof counter);
  g_hmac_get_digest (hmac, digest, &length);
  memcpy (&code, digest + (digest[length - 1] & 0xf), sizeof code);
  for (guint i = 0; i < settings.digits; i++)
    modulus *= 10;
  return g_strdup_printf ("%0*u", (int) settings.digits,
                          (GUINT32_FROM_BE (code) & 0x7fffffff) % modulus);
}
