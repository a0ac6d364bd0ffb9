#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A ZIP archive of one @file under @name, in Base64: how WebDriver servers take files. */
char *cw_zip_pack (GFile *file, const char *name, GError **error);

G_END_DECLS
