#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Decodes a PNG or a JPEG on a worker thread. */
void cw_texture_decode_async (GBytes *image, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data);
GdkTexture *cw_texture_decode_finish (GAsyncResult *result, GError **error);

G_END_DECLS
