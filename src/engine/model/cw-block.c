#include "model/cw-block.h"

#include <string.h>

static void
field_clear (gpointer data)
{
  CwField *field = data;

  g_free (field->name);
  g_free (field->link.source);
  g_free (field->link.output);
  g_clear_pointer (&field->value, cw_value_unref);
  g_clear_pointer (&field->extra, cw_value_unref);
}

CwBlock *
cw_block_new (CwNodeType type, const char *name)
{
  CwBlock *self = g_atomic_rc_box_new0 (CwBlock);

  self->type = type;
  self->name = g_strdup (name);
  self->fields = g_array_new (FALSE, TRUE, sizeof (CwField));
  g_array_set_clear_func (self->fields, field_clear);
  return self;
}

CwBlock *
cw_block_copy (CwBlock *self)
{
  CwBlock *copy = cw_block_new (self->type, self->name);

  copy->id = g_strdup (self->id);
  copy->label = g_strdup (self->label);
  copy->placed = self->placed;
  copy->x = self->x;
  copy->y = self->y;
  copy->disabled = self->disabled;
  copy->soft = self->soft;
  copy->unresolved = g_strdupv (self->unresolved);
  copy->transitions = cw_value_ref (self->transitions);
  copy->extra = cw_value_ref (self->extra);
  copy->extra_data = cw_value_ref (self->extra_data);
  for (guint i = 0; i < self->fields->len; i++) {
    const CwField *from = &g_array_index (self->fields, CwField, i);
    CwField field = { g_strdup (from->name),
                      cw_value_ref (from->value),
                      { g_strdup (from->link.source), g_strdup (from->link.output) },
                      cw_value_ref (from->extra) };

    g_array_append_val (copy->fields, field);
  }
  return copy;
}

CwBlock *
cw_block_ref (CwBlock *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
block_clear (gpointer data)
{
  CwBlock *self = data;

  g_free (self->id);
  g_free (self->name);
  g_free (self->label);
  g_strfreev (self->unresolved);
  g_array_unref (self->fields);
  g_clear_pointer (&self->transitions, cw_value_unref);
  g_clear_pointer (&self->extra, cw_value_unref);
  g_clear_pointer (&self->extra_data, cw_value_unref);
}

void
cw_block_unref (CwBlock *self)
{
  g_atomic_rc_box_release_full (self, block_clear);
}

static guint
find_field (CwBlock *self, const char *name)
{
  guint i = 0;

  while (i < self->fields->len && strcmp (g_array_index (self->fields, CwField, i).name, name) != 0)
    i++;
  return i;
}

/* Takes over @field, which keeps the place and the unknown keys of the one that it replaces. */
static void
put_field (CwBlock *self, CwField field)
{
  guint index = find_field (self, field.name);

  if (index < self->fields->len) {
    field.extra = cw_value_ref (g_array_index (self->fields, CwField, index).extra);
    g_array_remove_index (self->fields, index);
  }
  if (field.value != NULL || field.link.source != NULL)
    g_array_insert_val (self->fields, index, field);
  else
    field_clear (&field);
}

void
cw_block_set_value (CwBlock *self, const char *field, CwValue *value)
{
  put_field (self, (CwField){ .name = g_strdup (field), .value = value });
}

void
cw_block_set_link (CwBlock *self, const char *field, const char *source, const char *output)
{
  put_field (self, (CwField){ .name = g_strdup (field),
                              .link = { g_strdup (source), g_strdup (output) } });
}

void
cw_block_place (CwBlock *self, double x, double y)
{
  self->placed = TRUE;
  self->x = x;
  self->y = y;
}

const CwField *
cw_block_get_field (CwBlock *self, const char *name)
{
  guint index = find_field (self, name);

  return index < self->fields->len ? &g_array_index (self->fields, CwField, index) : NULL;
}

CwValue *
cw_block_get_value (CwBlock *self, const char *field)
{
  const CwField *found = cw_block_get_field (self, field);

  return found != NULL ? found->value : NULL;
}

const CwBlockSpec *
cw_block_get_spec (CwBlock *self)
{
  return cw_catalogue_find (self->type, self->name);
}

const char *
cw_handle_to_name (CwHandle handle)
{
  static const char *const names[] = { "success", "failure", "body" };

  return names[handle];
}

gboolean
cw_block_has_handle (CwBlock *self, CwHandle handle)
{
  if (handle == CW_HANDLE_BODY)
    return self->type == CW_NODE_LOOP;
  return cw_node_type_is_step (self->type) ||
         (self->type == CW_NODE_START && handle == CW_HANDLE_SUCCESS);
}

CwEdge *
cw_edge_new (const char *id, const char *source, CwHandle handle, const char *target)
{
  CwEdge *self = g_atomic_rc_box_new0 (CwEdge);

  self->id = g_strdup (id);
  self->source = g_strdup (source);
  self->target = g_strdup (target);
  self->handle = handle;
  return self;
}

CwEdge *
cw_edge_ref (CwEdge *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
edge_clear (gpointer data)
{
  CwEdge *self = data;

  g_free (self->id);
  g_free (self->source);
  g_free (self->target);
  g_clear_pointer (&self->extra, cw_value_unref);
}

void
cw_edge_unref (CwEdge *self)
{
  g_atomic_rc_box_release_full (self, edge_clear);
}
