/* Makes the steps that the result of a rule lists. */

#include "config.h"

#include "generate/cw-reading.h"

#include "generate/cw-passwords.h"

#include <glib/gi18n-lib.h>

/* A rule that has matched, on its way to becoming steps. */
typedef struct {
  CwReading *reading;
  const CwMatch *match;
  char *values[CW_MAX_CAPTURES + 1];
  GPtrArray *steps;
  GPtrArray *before; /* the steps that they will follow */
} Instance;

static const char *
get_value (const Instance *instance, const char *name)
{
  for (guint i = 0; i < instance->match->n_captures; i++)
    if (g_str_equal (instance->match->captures[i].name, name))
      return instance->values[i];
  return NULL;
}

static gboolean
add_navigation (Instance *instance, const char *screen)
{
  cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_NAVIGATION, screen));
  cw_plan_remark (instance->reading->plan, CW_REMARK_TOPIC, g_strdup (screen));
  cw_plan_remark (instance->reading->plan, CW_REMARK_PLACE, g_strdup (screen));
  return TRUE;
}

static gboolean
make_go (Instance *instance)
{
  return add_navigation (instance, get_value (instance, "screen"));
}

static gboolean
make_visit (Instance *instance)
{
  return g_strcmp0 (cw_reading_recall (instance->reading, CW_REMARK_TOPIC),
                    get_value (instance, "screen")) == 0 ||
         make_go (instance);
}

static gboolean
make_given (Instance *instance)
{
  CwReading *reading = instance->reading;

  return (reading->mood == CW_MOOD_GIVEN ||
          (reading->plan->steps->len == 0 && !reading->vocabulary->continues)) &&
         make_go (instance);
}

/* “Check that the cart loads” has to go there, unless earlier steps were meant to. */
static gboolean
make_first_visit (Instance *instance)
{
  CwReading *reading = instance->reading;

  return reading->plan->steps->len > 0 || reading->vocabulary->continues || reading->depth > 1 ||
         make_go (instance);
}

static gboolean
make_entry (Instance *instance)
{
  CwMap *map = instance->reading->vocabulary->map;

  if (map != NULL && map->entry != NULL)
    return add_navigation (instance, map->entry->name);
  return cw_plan_set_field (
      cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_ACTION, "open_url"))->block, "url",
      "/");
}

static gboolean
make_login_screen (Instance *instance)
{
  CwNames *names = instance->reading->vocabulary->names;
  static const char *const phrases[] = { "log in", "sign in" };

  for (guint i = 0; names != NULL && i < G_N_ELEMENTS (phrases); i++) {
    g_autoptr (GPtrArray) found =
        cw_names_find (names, CW_NODE_NAVIGATION, phrases[i], CW_LIKENESS_EXACT);

    if (found->len != 1)
      continue;
    if (g_strcmp0 (cw_reading_recall (instance->reading, CW_REMARK_TOPIC), found->pdata[0]) != 0)
      add_navigation (instance, found->pdata[0]);
    break;
  }
  return TRUE;
}

static gboolean
make_user (Instance *instance)
{
  const char *user = get_value (instance, "user");
  const char *field = get_value (instance, "field");
  CwBlock *block =
      cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_ACTION, "input_text"))->block;

  if (field == NULL) {
    field = strchr (user, '@') != NULL ? "Email" : "Username";
    cw_plan_remark (
        instance->reading->plan, CW_REMARK_GUESS,
        g_strdup_printf (_ ("The login form is taken to have the fields “%s” and “Password”"),
                         field));
  }
  return cw_plan_set_field (block, "target", field) && cw_plan_set_field (block, "value", user);
}

static gboolean
make_action (Instance *instance)
{
  return cw_plan_steps_add (instance->steps,
                            cw_block_new (CW_NODE_ACTION, get_value (instance, "action"))) != NULL;
}

/* “Mute the sound” says no more than the map does, if the action is described in those words. */
static gboolean
make_about (Instance *instance)
{
  const char *description = cw_map_get_named_step (instance->reading->vocabulary->map,
                                                   CW_NODE_ACTION, get_value (instance, "action"))
                                ->description;

  return description != NULL && cw_phrase_is_in (get_value (instance, "what"), description);
}

static gboolean
make_action_on (Instance *instance)
{
  g_autoptr (GPtrArray) screens = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *action = cw_read_action_on (instance->reading, instance->match->span, screens);

  for (guint i = 0; action != NULL && i < screens->len; i++) {
    add_navigation (instance, screens->pdata[i]);
    cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_ACTION, action));
  }
  return action != NULL;
}

static gboolean
make_check (Instance *instance)
{
  return cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_VERIFICATION,
                                                           get_value (instance, "check"))) != NULL;
}

/* Being on a screen is checked as arriving there is. A navigation block would go there instead. */
static gboolean
make_arrival (Instance *instance)
{
  CwScreen *screen =
      cw_map_get_screen (instance->reading->vocabulary->map, get_value (instance, "screen"));
  g_autofree char *path = NULL;
  g_autofree char *pattern = NULL;
  CwBlock *block;

  for (guint i = 0; i < screen->verifications->len; i++)
    cw_plan_steps_add (instance->steps, cw_block_copy (screen->verifications->pdata[i]));
  if (screen->verifications->len > 0 || screen->url == NULL)
    return screen->verifications->len > 0;
  path = g_regex_escape_string (screen->url, -1);
  pattern = g_strconcat (g_str_equal (path, "/") ? "//[^/]*" : "", path, "([?#].*)?$", NULL);
  block =
      cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_VERIFICATION, "check_url"))->block;
  return cw_plan_set_field (block, "expected", pattern) &&
         cw_plan_set_field (block, "match", "regex");
}

/* “The kettle is in the cart” would hold on the kettle's own page, so it is checked on the cart's.
 * A figure, as in “the cart shows 2 items”, is as likely to be on every page. */
static gboolean
make_look_in (Instance *instance)
{
  CwReading *reading = instance->reading;
  const char *screen = get_value (instance, "screen");
  CwPlanStep *last = cw_plan_steps_last (instance->before);
  const char *clicked =
      last != NULL ? cw_value_text (cw_block_get_value (last->block, "target")) : NULL;
  g_autoptr (GPtrArray) named = clicked != NULL
                                    ? cw_names_find (reading->vocabulary->names, CW_NODE_NAVIGATION,
                                                     clicked, CW_LIKENESS_EXACT)
                                    : NULL;

  if (g_strcmp0 (cw_reading_recall (reading, CW_REMARK_PLACE), screen) == 0)
    return TRUE;
  if (named != NULL && g_ptr_array_find_with_equal_func (named, screen, g_str_equal, NULL))
    return make_arrival (instance);
  if (!g_ascii_isdigit (*get_value (instance, "expected")))
    return make_go (instance);
  cw_reading_guess (reading,
                    _ ("“%s” is a screen, so the text is looked for anywhere on the current page"),
                    cw_match_get (instance->match, "screen"));
  return TRUE;
}

static gboolean
make_button (Instance *instance)
{
  cw_reading_guess (instance->reading, _ ("“%s” is taken to mean the button of that name"),
                    instance->match->span);
  return TRUE;
}

/* Before any step, “Name: …” is more likely the name of the test. */
static gboolean
make_entered (Instance *instance)
{
  cw_reading_guess (instance->reading, _ ("“%s” is taken to be a field to fill in at this point"),
                    cw_match_get (instance->match, "target"));
  return instance->reading->plan->steps->len > 0;
}

static gboolean
make_within (Instance *instance)
{
  g_autofree char *scoped =
      g_strjoin (" >> ", get_value (instance, "within"), get_value (instance, "target"), NULL);

  return cw_plan_set_field (cw_plan_steps_last (instance->steps)->block, "target", scoped);
}

/* The same check again, for the second text of “neither A nor B”. */
static gboolean
make_nor (Instance *instance)
{
  CwBlock *block = cw_block_copy (cw_plan_steps_last (instance->steps)->block);

  return cw_plan_set_field (cw_plan_steps_add (instance->steps, block)->block, "expected",
                            get_value (instance, "other"));
}

/* After a click, “it says Saved” is not about the button. */
static gboolean
make_vague_it (Instance *instance)
{
  if (instance->reading->item != NULL)
    return FALSE;
  cw_reading_guess (instance->reading, _ ("“%s” is taken to be about the whole page"),
                    instance->match->span);
  return TRUE;
}

static gboolean
make_needless (Instance *instance)
{
  cw_reading_guess (instance->reading,
                    _ ("“%s” needs no step, since steps wait for the page by themselves"),
                    instance->match->span);
  return TRUE;
}

static gboolean
make_literally (Instance *instance)
{
  cw_reading_guess (instance->reading, _ ("“%s” is typed as it stands"),
                    cw_match_get (instance->match, "value"));
  return TRUE;
}

/* “But not B” goes on from “the page shows A”. */
static gboolean
make_after_text (Instance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);

  return last != NULL && last->body == NULL && g_strcmp0 (last->block->name, "check_text") == 0 &&
         last->block->fields->len == 1;
}

static gboolean
make_submit (Instance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);
  CwBlock *block;

  if (last == NULL || g_strcmp0 (last->block->name, "input_text") != 0)
    return FALSE;
  block = cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_ACTION, "press_key"))->block;
  cw_reading_guess (instance->reading,
                    _ ("“%s” is taken to mean Enter, in the field that was last filled in"),
                    instance->match->span);
  return cw_plan_set_field (block, "key", "Enter");
}

/* Compares the number that the step before it reads. */
static gboolean
make_comparison (Instance *instance)
{
  CwBlock *block;

  cw_plan_steps_last (instance->steps)->saves = g_strdup ("compared");
  block = cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_CONDITION, NULL))->block;
  return cw_plan_set_field (block, "left", "${compared | number}") &&
         cw_plan_set_field (block, "operator", get_value (instance, "operator")) &&
         cw_plan_set_field (block, "right", get_value (instance, "right"));
}

static gboolean
make_nothing (Instance *instance)
{
  return TRUE;
}

/* Whether the map's screens are reached with a remote control. */
static gboolean
make_remote (Instance *instance)
{
  CwMap *map = instance->reading->vocabulary->map;

  for (guint i = 0; map != NULL && i < map->transitions->len; i++) {
    GPtrArray *actions = ((CwTransition *) map->transitions->pdata[i])->actions;

    if (actions->len > 0 && g_strcmp0 (((CwBlock *) actions->pdata[0])->name, "press_key") != 0)
      return FALSE;
  }
  return map != NULL && map->transitions->len > 0;
}

static const struct {
  const char *name;
  gboolean (*make) (Instance *instance);
} makers[] = {
  { "@action", make_action },
  { "@after-text", make_after_text },
  { "@arrival", make_arrival },
  { "@check", make_check },
  { "@compare", make_comparison },
  { "@entry", make_entry },
  { "@given", make_given },
  { "@go", make_go },
  { "@literally", make_literally },
  { "@login-screen", make_login_screen },
  { "@needless", make_needless },
  { "@nothing", make_nothing },
  { "@remote", make_remote },
  { "@submit", make_submit },
  { "@user", make_user },
  { "@vague-it", make_vague_it },
  { "@visit", make_visit },
  { "@within", make_within },
  { "@about", make_about },
  { "@action-on", make_action_on },
  { "@button", make_button },
  { "@entered", make_entered },
  { "@first-visit", make_first_visit },
  { "@look-in", make_look_in },
  { "@nor", make_nor },
};

/* After “Save is disabled, tick Agree”, the “it” of “it is enabled” could be either. */
static gboolean
has_rival (CwPlan *plan, const char *target)
{
  CwPlanStep *last = cw_plan_steps_last (plan->steps);

  return last != NULL && g_strcmp0 (last->block->name, "check_state") == 0 &&
         g_strcmp0 (cw_value_text (cw_block_get_value (last->block, "target")), target) != 0;
}

/* Notes what later words may refer to, and what must be kept secret. */
static void
take_notes (Instance *instance, CwBlock *block)
{
  CwPlan *plan = instance->reading->plan;
  const char *target = cw_value_text (cw_block_get_value (block, "target"));
  const char *field = get_value (instance, "value") != NULL ? "value" : "expected";
  const char *text = get_value (instance, field);
  gboolean holds_text =
      g_str_equal (block->name, "input_text") || g_str_equal (block->name, "check_value");
  CwSpan span = cw_match_get (instance->match, field);

  cw_plan_remark (
      plan, CW_REMARK_ELEMENT,
      g_strdup (target == NULL && g_str_equal (block->name, "check_text") ? text : target));
  if (block->type == CW_NODE_ACTION && has_rival (plan, target))
    cw_plan_remark (plan, CW_REMARK_ELEMENT, NULL);
  if (!holds_text || text == NULL || target == NULL)
    return;
  cw_plan_remark (plan, CW_REMARK_TOPIC, g_strdup (text));
  cw_plan_remark (plan, CW_REMARK_FIELD, g_strdup (target));
  if (*text != '\0' && !g_str_has_prefix (text, "${") && cw_field_is_secret (target)) {
    CwRemark *secret = cw_plan_remark (plan, CW_REMARK_SECRET, g_strdup (text));

    secret->start = span.at[0]->start;
    secret->end = span.at[span.length - 1]->end;
  }
}

/* Outside quotation marks, “products” may only describe a text, and “3 results” may be a count. */
static gboolean
may_be_text (Instance *instance)
{
  CwSpan span = cw_match_get (instance->match, "expected");

  if (span.length == 0 || span.at[0]->kind != CW_TOKEN_WORD || cw_grammar_is ("item", span))
    return TRUE;
  if (g_ascii_islower (*span.at[0]->text))
    cw_reading_guess (instance->reading, _ ("“%s” is looked for as text, word for word"), span);
  if (span.length < 2 || !g_ascii_isdigit (*span.at[0]->word))
    return TRUE;
  cw_reading_guess (instance->reading, _ ("“%s” is looked for as text, and nothing is counted"),
                    span);
  return !cw_grammar_is ("countable", cw_span_from (span, span.length - 1));
}

/* “Enter email in the Email field” does not say which. */
static gboolean
may_be_typed (Instance *instance, CwBlock *block)
{
  CwSpan span = cw_match_get (instance->match, "value");
  const char *value = get_value (instance, "value");

  if (value == NULL || span.at[0]->kind != CW_TOKEN_WORD || !g_ascii_islower (*value))
    return TRUE;
  if (span.length > 1)
    make_literally (instance);
  return g_ascii_strcasecmp (value, cw_value_text (cw_block_get_value (block, "target"))) != 0;
}

/* “Click the Search field and type shoes” names its field only once. */
static const char *
find_clicked (Instance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);

  return last != NULL && g_strcmp0 (last->block->name, "click_element") == 0
             ? cw_value_text (cw_block_get_value (last->block, "target"))
             : NULL;
}

/* A block from the catalogue takes the captures that are named after its fields, and then the
 * rule's own field=value pairs. */
static gboolean
make_block (Instance *instance, GStrv words)
{
  CwNodeType type =
      cw_catalogue_find (CW_NODE_ACTION, words[0]) != NULL ? CW_NODE_ACTION : CW_NODE_VERIFICATION;
  CwPlanStep *step = cw_plan_steps_add (instance->steps, cw_block_new (type, words[0]));
  const CwBlockSpec *spec = cw_block_get_spec (step->block);

  g_return_val_if_fail (spec != NULL, FALSE);
  for (guint i = 0; spec->fields[i] != NULL; i++) {
    const char *name = spec->fields[i]->name;
    const char *text = get_value (instance, name);

    for (GStrv pair = words + 1; *pair != NULL; pair++)
      if (g_str_has_prefix (*pair, name) && (*pair)[strlen (name)] == '=')
        text = *pair + strlen (name) + 1;
    if (g_strcmp0 (text, "$clicked") == 0 && (text = find_clicked (instance)) == NULL)
      return FALSE;
    if (text != NULL && !cw_plan_set_field (step->block, name, text))
      return FALSE;
  }
  step->saves = g_strdelimit (
      g_strdup (get_value (instance, "as") != NULL ? get_value (instance, "as") : ""), "-", '_');
  if (*step->saves == '\0')
    g_clear_pointer (&step->saves, g_free);
  take_notes (instance, step->block);
  if (g_str_equal (spec->name, "input_text"))
    return may_be_typed (instance, step->block);
  return !g_str_equal (spec->name, "check_text") || may_be_text (instance);
}

static gboolean
make (Instance *instance, char *command)
{
  g_auto (GStrv) words = g_strsplit (g_strstrip (command), " ", -1);
  gboolean negated = g_str_equal (words[0], "not");
  guint before = instance->steps->len;
  gboolean made = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (makers); i++)
    if (g_str_equal (words[negated], makers[i].name)) {
      made = makers[i].make (instance);
      cw_plan_remark (instance->reading->plan, CW_REMARK_ELEMENT, NULL);
    }
  if (*words[negated] != '@')
    made = make_block (instance, words + negated);
  if (!made || !negated)
    return made;
  cw_plan_steps_last (instance->steps)->negated = TRUE;
  return instance->steps->len == before + 1;
}

/* A list's later member must begin where a phrase of the first began, or between two. */
static gboolean
straddles (const CwCapture *capture, const CwToken *token)
{
  for (guint i = 1; i < capture->span.length; i++)
    if (capture->span.at[i] == token)
      return TRUE;
  return FALSE;
}

static gboolean
instantiate (CwReading *self, const CwMatch *match, gpointer steps)
{
  g_autoptr (GPtrArray) made = cw_plan_steps_new ();
  Instance instance = { self, match, { NULL }, made, steps };
  g_auto (GStrv) commands = NULL;
  gboolean valid = TRUE;

  for (guint i = 0; i < match->n_captures && valid; i++) {
    const CwCapture *capture = &match->captures[i];

    valid = !straddles (capture, self->elided) &&
            (instance.values[i] = cw_read_slot (self, capture->type, capture->span)) != NULL;
  }
  commands = valid ? g_strsplit (match->result, ";", -1) : NULL;
  for (guint i = 0; valid && commands[i] != NULL; i++)
    valid = make (&instance, commands[i]);
  for (guint i = 0; i < match->n_captures; i++)
    g_free (instance.values[i]);

  for (guint i = 0; i < made->len; i++) {
    ((CwPlanStep *) made->pdata[i])->start = match->span.at[0]->start;
    ((CwPlanStep *) made->pdata[i])->end = match->span.at[match->span.length - 1]->end;
  }
  if (valid)
    cw_plan_steps_move (made, 0, steps, -1);
  return valid;
}

gboolean
cw_read_rule (CwReading *self, const char *section, CwSpan span, GPtrArray *steps)
{
  return span.length > 0 && cw_reading_match (self, section, span, instantiate, steps);
}
