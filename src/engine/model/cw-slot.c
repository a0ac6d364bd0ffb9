#include "model/cw-slot.h"

static const struct {
  const char *name;
  const char *source;
} sections[CW_N_SECTIONS] = {
  { "inputs", "script_inputs" },
  { "outputs", "script_outputs" },
  { "variables", "script_variables" },
  { "metadata", NULL },
};

static void
link_clear (gpointer data)
{
  CwLink *link = data;

  g_free (link->source);
  g_free (link->output);
}

CwSlot *
cw_slot_new (const char *name, CwDataType type)
{
  CwSlot *self = g_atomic_rc_box_new0 (CwSlot);

  self->name = g_strdup (name);
  self->type = type;
  self->links = g_array_new (FALSE, TRUE, sizeof (CwLink));
  g_array_set_clear_func (self->links, link_clear);
  return self;
}

CwSlot *
cw_slot_copy (CwSlot *self)
{
  CwSlot *copy = cw_slot_new (self->name, self->type);

  copy->required = self->required;
  copy->value = cw_value_ref (self->value);
  copy->extra = cw_value_ref (self->extra);
  for (guint i = 0; i < self->links->len; i++) {
    const CwLink *link = &g_array_index (self->links, CwLink, i);

    cw_slot_add_link (copy, link->source, link->output);
  }
  return copy;
}

CwSlot *
cw_slot_ref (CwSlot *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
slot_clear (gpointer data)
{
  CwSlot *self = data;

  g_free (self->name);
  g_array_unref (self->links);
  g_clear_pointer (&self->value, cw_value_unref);
  g_clear_pointer (&self->extra, cw_value_unref);
}

void
cw_slot_unref (CwSlot *self)
{
  g_atomic_rc_box_release_full (self, slot_clear);
}

void
cw_slot_set_value (CwSlot *self, CwValue *value)
{
  g_clear_pointer (&self->value, cw_value_unref);
  self->value = value;
}

void
cw_slot_add_link (CwSlot *self, const char *source, const char *output)
{
  CwLink link = { g_strdup (source), g_strdup (output) };

  g_array_append_val (self->links, link);
}

gboolean
cw_input_is_protected (const char *name)
{
  static const char *const names[] = { CW_INPUT_HOST, CW_INPUT_DEVICE, CW_INPUT_INTERFACE, NULL };

  return g_strv_contains (names, name);
}

const char *
cw_section_to_name (CwSection section)
{
  return sections[section].name;
}

const char *
cw_section_to_source (CwSection section)
{
  return sections[section].source;
}

gboolean
cw_section_from_source (const char *source, CwSection *section)
{
  for (CwSection each = 0; each < CW_SECTION_METADATA; each++) {
    if (g_strcmp0 (sections[each].source, source) == 0) {
      *section = each;
      return TRUE;
    }
  }
  return FALSE;
}
