#pragma once

#include "widgets/cw-item.h"

G_BEGIN_DECLS

/* The tests that are at hand without a file chooser: recent files and examples. The data of each
 * CwItem is a GFile. */

#define CW_RECENT_FILES_KEY "recent-files"

CwItem *cw_shelf_make_item (GFile *file, const char *title, const char *icon);

/* Newest first. */
GListModel *cw_shelf_list_recent (void);
void cw_shelf_remember (GFile *file);
void cw_shelf_forget (GFile *file);

GListModel *cw_shelf_list_examples (void);
gboolean cw_shelf_is_example (GFile *file);

/* Appends @heading, and then the items of @more that are no headings, unless there are none. */
void cw_shelf_add_group (GListStore *items, const char *heading, GListModel *more);

/* Its path, with ~ for the home folder. */
char *cw_shelf_describe_folder (GFile *folder);

G_END_DECLS
