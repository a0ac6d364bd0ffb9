/* Finds the fragment that the coming steps make, and jumps to its end. */

#include "config.h"

#include "run/executor/cw-executor-private.h"

#include "model/cw-record.h"
#include "device/cw-stock.h"
#include "run/reuse/cw-fragment-key.h"
#include "run/executor/cw-handlers.h"

#define MAX_LEGS 64
/* How long a page that waits for nothing may take to look as it did. */
#define LOOK_PATIENCE (300 * G_TIME_SPAN_MILLISECOND)

/* After a hover or a wait, the page is as no address would bring it back. */
static gboolean
may_end_at (CwBlock *block)
{
  CwDeed deed = cw_handler_find (block, NULL)->deed;

  return block->type == CW_NODE_NAVIGATION || deed == CW_DEED_OPEN || deed == CW_DEED_CLICK;
}

static gboolean
may_skip (CwExecutor *self, CwBlock *block)
{
  CwProgram *program = self->frame->program;
  CwBlock *otherwise = cw_flow_next (program->flow, block, CW_HANDLE_FAILURE);
  const CwHandler *handler = cw_handler_find (block, NULL);

  return handler != NULL && (handler->flags & CW_HANDLER_SKIPPABLE) &&
         !cw_program_reads (program, block) &&
         (otherwise == NULL || otherwise->type == CW_NODE_FAILURE) &&
         cw_executor_is_worth_observing (self, block);
}

/* The debugger has already had its say on the first block. */
static CwBlock *
get_following (CwExecutor *self, CwBlock *block)
{
  CwProgram *program = self->frame->program;

  for (guint i = 0; block != NULL && i < program->test->blocks->len; i++) {
    block = cw_flow_next (program->flow, block, CW_HANDLE_SUCCESS);
    if (block != NULL && !block->disabled)
      return self->frame->depth == 0 && self->stops_at != NULL &&
                     self->stops_at (block, self->user_data)
                 ? NULL
                 : block;
  }
  return NULL;
}

static gboolean
has_address (CwExecutor *self, CwBlock *block)
{
  CwMap *map = self->frame->program->map;
  CwScreen *screen = block->type == CW_NODE_NAVIGATION && map != NULL && block->name != NULL
                         ? cw_map_get_screen (map, block->name)
                         : NULL;

  return screen != NULL && screen->url != NULL;
}

/* Lists the steps from here on that could be skipped, and gives whether a fragment may end at any.
 */
static gboolean
plan_legs (CwExecutor *self)
{
  const CwRunOptions *options = self->stage->options;
  CwTrail *trail = self->stage->trail;
  guint shortest = options->min_fragment > 0 ? options->min_fragment : CW_DEFAULT_MIN_FRAGMENT;
  gboolean is_first = self->stage->page_is_new;
  gboolean has_end = FALSE;
  CwValue *path = trail->path;

  for (CwBlock *block = self->frame->block;
       block != NULL && trail->legs->len < MAX_LEGS && may_skip (self, block);
       block = get_following (self, block)) {
    g_auto (CwCall) call = { self->stage, self->frame, block };
    g_autoptr (CwValue) step = NULL;
    CwLeg leg = { block };

    if (!cw_call_preview (&call, self->stage->trail->cancellable))
      break;
    step = cw_key_describe_step (&call, is_first);
    leg.fields = cw_value_ref (call.fields);
    leg.path = path = cw_key_extend (path, cw_value_ref (step));
    if (may_end_at (block) && trail->legs->len + 1 >= shortest)
      leg.id = cw_key_extend (path, cw_value_ref (trail->path));
    if (trail->legs->len == 0 && options->reuse == CW_REUSE_STORED && has_address (self, block))
      leg.route = cw_key_extend (trail->setup, cw_value_ref (step));
    has_end = has_end || leg.id != NULL || leg.route != NULL;
    is_first = is_first && cw_handler_find (block, NULL)->deed == CW_DEED_WAIT;
    g_array_append_val (trail->legs, leg);
  }
  return has_end;
}

/* Completes each id with where the page is, and lists it, the longest fragment first. */
static void
list_ids (CwTrail *trail, CwValue *start, CwValue *ids, CwValue *stored_ids)
{
  for (guint i = trail->legs->len; i-- > 0;) {
    CwLeg *leg = &g_array_index (trail->legs, CwLeg, i);
    CwValue **places[] = { &leg->id, &leg->route };

    for (guint j = 0; j < G_N_ELEMENTS (places); j++) {
      g_autoptr (CwValue) partial = *places[j];

      if (partial == NULL)
        continue;
      *places[j] = cw_key_extend (partial, cw_value_ref (start));
      cw_value_append (ids, cw_value_ref (*places[j]));
      if (!cw_value_is_secret (*places[j]))
        cw_value_append (stored_ids, cw_value_ref (*places[j]));
    }
  }
}

static CwValue *
match (CwExecutor *self)
{
  CwTrail *trail = self->stage->trail;
  CwValue *stock = trail->observer->stock;
  g_autoptr (CwValue) ids = cw_value_new_list ();
  g_autoptr (CwValue) stored_ids = cw_value_new_list ();
  g_autoptr (CwValue) start = NULL;
  g_autoptr (CwValue) hidden = NULL;
  g_autoptr (GError) error = NULL;
  CwValue *fragment;

  g_free (trail->start_url);
  trail->start_url =
      cw_address_normalise (self->stage, stock != NULL ? cw_text_at (stock, "url") : "");
  start = cw_value_new_text (trail->start_url);
  hidden = cw_value_get_boolean (stock, "secret") ? cw_value_dup_secret (start) : NULL;
  list_ids (trail, hidden != NULL ? hidden : start, ids, stored_ids);
  if (!trail->may_jump)
    return NULL;
  fragment =
      cw_fragment_cache_match (cw_executor_get_fragments (self), ids,
                               self->stage->options->reuse == CW_REUSE_STORED ? stored_ids : NULL,
                               trail, trail->cancellable, &error);
  if (error != NULL)
    cw_executor_warn_of_store (self, error);
  return fragment;
}

static gboolean
looks_right (CwExecutor *self, CwValue *fragment)
{
  CwObserver *observer = self->stage->trail->observer;
  g_autofree char *url = cw_address_normalise (self->stage, cw_text_at (observer->stock, "url"));
  g_autofree char *look = cw_observer_dup_look (observer);

  return cw_text_is (fragment, "end_url", url) && cw_text_is (fragment, "look", look);
}

static gboolean
await_look (CwExecutor *self, CwPage *page, CwValue *fragment)
{
  CwTrail *trail = self->stage->trail;
  gint64 now = g_get_monotonic_time ();
  gint64 latest = now + cw_stage_get_timeout (self->stage) * G_TIME_SPAN_MILLISECOND;
  gint64 quiet_since = now;

  while (trail->observer->harmless) {
    if (looks_right (self, fragment))
      return TRUE;
    if (cw_value_get_boolean (trail->observer->stock, "fetching"))
      quiet_since = now;
    if (now >= MIN (latest, quiet_since + LOOK_PATIENCE))
      break;
    cw_page_idle (page, trail->cancellable);
    now = g_get_monotonic_time ();
    cw_observer_refresh (trail->observer, trail->cancellable);
  }
  return FALSE;
}

static gboolean
arrive (CwExecutor *self, CwValue *fragment, CwLeg *last)
{
  CwStage *stage = self->stage;
  g_auto (CwCall) call = { stage, self->frame, last->block };
  g_autofree char *url = cw_address_restore (stage, cw_text_at (fragment, "end_url"));
  g_autoptr (CwValue) address = cw_value_new_text (url);
  g_autoptr (GError) error = NULL;

  call.page = cw_session_get_page (self->session);
  if (!cw_call_preview (&call, self->stage->trail->cancellable) ||
      !cw_call_open (&call, address, &error) || !await_look (self, call.page, fragment))
    return FALSE;
  cw_stage_arrive (stage, NULL);
  return last->block->type != CW_NODE_NAVIGATION || cw_navigate_confirm (&call, &error);
}

gboolean
cw_executor_restore (CwExecutor *self, CwValue *stock, CwValue *viewport)
{
  CwStage *stage = self->stage;
  g_auto (CwPageStep)
      step = { .timeout_ms = MAX (cw_stage_get_timeout (stage), CW_DEFAULT_TIMEOUT_MS),
               .cancellable = stage->trail->cancellable };
  CwPage *page;

  cw_session_drop_page (self->session);
  stage->page_is_new = TRUE;
  g_clear_pointer (&stage->screen, g_free);
  cw_observer_reset (stage->trail->observer, stock);
  if (stock == NULL && viewport == NULL)
    return TRUE;
  page = cw_stage_ensure_page (stage, step.cancellable, NULL);
  if (page == NULL || (viewport != NULL &&
                       !cw_page_set_viewport (page, &step, cw_value_get_number (viewport, "width"),
                                              cw_value_get_number (viewport, "height"), NULL)))
    return FALSE;
  stage->page_is_new = stock == NULL || cw_text_is (stock, "url", "about:blank");
  return stock == NULL || cw_page_restock (page, &step, stock, NULL);
}

void
cw_executor_go_back_to (CwExecutor *self, CwValue *stock)
{
  CwTrail *trail = self->stage->trail;

  /* If that fails, so will the next step, and say why. */
  if (cw_executor_restore (self, stock, trail->viewport))
    cw_observer_refresh (trail->observer, trail->cancellable);
  else
    trail->observer->harmless = FALSE;
}

static void
pass_legs (CwExecutor *self, CwValue *fragment, guint count, double saved_ms)
{
  CwTrail *trail = self->stage->trail;

  for (guint i = 0; i < count && !self->ended; i++) {
    CwLeg *leg = &g_array_index (trail->legs, CwLeg, i);
    CwOpenStep open = cw_executor_open_step (self, leg->block, leg->fields);

    open.step->reused_from = g_strdup (cw_text_at (fragment, "test_name"));
    open.step->saved_ms = MAX (saved_ms, 0) / count;
    if (leg->block->type == CW_NODE_NAVIGATION)
      open.step->outputs = cw_record ("s:current_node", leg->block->name, NULL);
    self->stage->steps++;
    cw_value_replace (&trail->path, cw_value_ref (leg->path));
    cw_executor_close_step (self, &open, CW_STEP_REUSED);
    cw_executor_follow (self, leg->block, CW_HANDLE_SUCCESS);
    cw_executor_settle (self);
  }
}

static gboolean
jump (CwExecutor *self, CwValue *fragment)
{
  CwTrail *trail = self->stage->trail;
  g_autoptr (CwValue) start = cw_value_ref (trail->observer->stock);
  gint64 since = g_get_monotonic_time ();
  CwLeg *last;
  CwValue *id;
  guint count = 0;

  do {
    last = &g_array_index (trail->legs, CwLeg, count++);
    id = cw_text_is (fragment, "id", cw_value_text (last->route)) ? last->route : last->id;
  } while (!cw_text_is (fragment, "id", cw_value_text (id)));
  trail->has_jumped = TRUE;
  if (!arrive (self, fragment, last)) {
    if (!g_cancellable_is_cancelled (trail->cancellable))
      cw_executor_tell_cache (self, CW_FRAGMENT_MISSED, fragment, cw_value_is_secret (id));
    trail->may_jump = FALSE;
    cw_executor_go_back_to (self, start);
    return FALSE;
  }
  cw_observer_note_jump (trail->observer);
  cw_executor_tell_cache (self, CW_FRAGMENT_USED, fragment, cw_value_is_secret (id));
  pass_legs (self, fragment, count,
             cw_value_get_number (fragment, "duration_ms") -
                 (g_get_monotonic_time () - since) / 1000.0);
  g_array_set_size (trail->legs, 0);
  return TRUE;
}

gboolean
cw_executor_begin_fragment (CwExecutor *self)
{
  CwTrail *trail = self->stage->trail;
  CwObserver *observer = trail->observer;
  g_autoptr (CwValue) fragment = NULL;

  if (!observer->settled || !plan_legs (self) ||
      cw_stage_ensure_page (self->stage, trail->cancellable, NULL) == NULL ||
      (observer->is_stale && !cw_observer_refresh (observer, trail->cancellable)) ||
      !observer->harmless || !observer->settled) {
    g_array_set_size (trail->legs, 0);
    return FALSE;
  }
  cw_observer_begin (observer);
  fragment = match (self);
  if (fragment != NULL && jump (self, fragment))
    return TRUE;
  cw_observer_begin (observer);
  cw_value_replace (&trail->sentences, cw_value_new_list ());
  trail->duration_ms = 0;
  return FALSE;
}
