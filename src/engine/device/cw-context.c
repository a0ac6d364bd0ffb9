#include "device/cw-context.h"

G_DEFINE_INTERFACE (CwContext, cw_context, G_TYPE_OBJECT)
G_DEFINE_QUARK (cw - context - error, cw_context_error)

static void
cw_context_default_init (CwContextInterface *iface)
{
}

CwValue *
cw_context_take_events (CwContext *self)
{
  return CW_CONTEXT_GET_IFACE (self)->take_events (self);
}
