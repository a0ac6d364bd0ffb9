#pragma once

#include "maps/cw-map-editor.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The parts of the map's forms. */

/* The place in the map that a control edits. */
typedef struct {
  CwMapEditor *editor;
  char *path;
  guint index; /* these two are for those that need them */
  const CwFieldSpec *spec;
} CwMapSpot;

/* Calls @func with a copy of @spot, then the signal's own arguments, then @object. */
void cw_map_spot_connect (const CwMapSpot *spot, gpointer object, const char *signal,
                          GCallback func);

/* Returns the group, which it adds to @form. @title and @help may be NULL. */
AdwPreferencesGroup *cw_map_form_add_group (GtkWidget *form, const char *title, const char *help);
/* Calls @func with the spot and the row at each change of its text. */
GtkWidget *cw_map_entry_row_new (const CwMapSpot *spot, const char *title, const char *text,
                                 GCallback func);
/* Makes @row the one that cw_map_form_focus_blank() chooses. */
void cw_map_form_set_blank (GtkWidget *form, GtkWidget *row);
/* Calls @func with the spot and the button. */
GtkWidget *cw_map_button_new (const CwMapSpot *spot, const char *icon, const char *tooltip,
                              GCallback func);

/* cw-map-steps.c: adds a group that edits the steps under @key of what is selected. */
void cw_map_form_add_steps (GtkWidget *form, CwMapEditor *editor, const char *key, GPtrArray *steps,
                            const char *title, const char *help);

G_END_DECLS
