#include "run/cw-run-options.h"

CwRunOptions *
cw_run_options_copy (const CwRunOptions *self)
{
  CwRunOptions *copy = self != NULL ? g_memdup2 (self, sizeof *self) : g_new0 (CwRunOptions, 1);

  copy->file = copy->file != NULL ? g_object_ref (copy->file) : NULL;
  copy->project = copy->project != NULL ? g_object_ref (copy->project) : NULL;
  copy->map = copy->map != NULL ? cw_map_ref (copy->map) : NULL;
  copy->inputs = cw_value_ref (copy->inputs);
  copy->base_url = g_strdup (copy->base_url);
  copy->environment = g_strdup (copy->environment);
  return copy;
}

void
cw_run_options_free (CwRunOptions *self)
{
  g_clear_object (&self->file);
  g_clear_object (&self->project);
  g_clear_pointer (&self->map, cw_map_unref);
  cw_value_unref (self->inputs);
  g_free ((char *) self->base_url);
  g_free ((char *) self->environment);
  g_free (self);
}
