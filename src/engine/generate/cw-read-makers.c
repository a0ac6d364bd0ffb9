/* The results in grammar.txt that begin with @: steps that depend on the map or on earlier words.
 */

#include "config.h"

#include "generate/cw-read-makers.h"

#include <glib/gi18n-lib.h>

const char *
cw_instance_get (const CwInstance *instance, const char *name)
{
  for (guint i = 0; i < instance->match->n_captures; i++)
    if (g_str_equal (instance->match->captures[i].name, name))
      return instance->values[i];
  return NULL;
}

static gboolean
add_navigation (CwInstance *instance, const char *screen)
{
  cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_NAVIGATION, screen));
  cw_plan_remark (instance->reading->plan, CW_REMARK_TOPIC, g_strdup (screen));
  cw_plan_remark (instance->reading->plan, CW_REMARK_PLACE, g_strdup (screen));
  return TRUE;
}

static gboolean
make_go (CwInstance *instance)
{
  return add_navigation (instance, cw_instance_get (instance, "screen"));
}

static gboolean
make_go_on (CwInstance *instance)
{
  return add_navigation (instance, cw_instance_get (instance, "other"));
}

static gboolean
make_visit (CwInstance *instance)
{
  return g_strcmp0 (cw_reading_recall (instance->reading, CW_REMARK_TOPIC),
                    cw_instance_get (instance, "screen")) == 0 ||
         make_go (instance);
}

static gboolean
make_given (CwInstance *instance)
{
  CwReading *reading = instance->reading;

  return (reading->mood == CW_MOOD_GIVEN ||
          (reading->plan->steps->len == 0 && !reading->vocabulary->continues)) &&
         make_go (instance);
}

/* “Check that the cart loads” has to go there, unless earlier steps were meant to. */
static gboolean
make_first_visit (CwInstance *instance)
{
  CwReading *reading = instance->reading;

  return reading->plan->steps->len > 0 || reading->vocabulary->continues || reading->depth > 1 ||
         make_go (instance);
}

/* Straight after going to one screen, “the kettle is shown” is not about being on another. */
static gboolean
make_may_have_moved (CwInstance *instance)
{
  GPtrArray *steps = instance->reading->plan->steps;

  for (guint i = steps->len; i-- > 0;) {
    CwBlock *block = ((CwPlanStep *) steps->pdata[i])->block;

    if (block->type != CW_NODE_VERIFICATION)
      return block->type != CW_NODE_NAVIGATION ||
             g_strcmp0 (block->name, cw_instance_get (instance, "screen")) == 0;
  }
  return TRUE;
}

static gboolean
make_entry (CwInstance *instance)
{
  CwMap *map = instance->reading->vocabulary->map;

  if (map != NULL && map->entry != NULL)
    return add_navigation (instance, map->entry->name);
  return cw_plan_set_field (
      cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_ACTION, "open_url"))->block, "url",
      "/");
}

static gboolean
make_login_screen (CwInstance *instance)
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
make_user (CwInstance *instance)
{
  const char *user = cw_instance_get (instance, "user");
  const char *field = cw_instance_get (instance, "field");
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
make_action (CwInstance *instance)
{
  return cw_plan_steps_add (instance->steps,
                            cw_block_new (CW_NODE_ACTION, cw_instance_get (instance, "action"))) !=
         NULL;
}

/* “Mute the sound” says no more than the map does, if the action is described in those words. */
static gboolean
make_about (CwInstance *instance)
{
  const char *description =
      cw_map_get_named_step (instance->reading->vocabulary->map, CW_NODE_ACTION,
                             cw_instance_get (instance, "action"))
          ->description;

  return description != NULL && cw_phrase_is_in (cw_instance_get (instance, "what"), description);
}

static gboolean
make_action_on (CwInstance *instance)
{
  g_autoptr (GPtrArray) screens = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *action = cw_read_action_on (instance->reading, instance->match->span, screens);

  for (guint i = 0; action != NULL && i < screens->len; i++) {
    add_navigation (instance, screens->pdata[i]);
    cw_plan_remark (instance->reading->plan, CW_REMARK_GUESS,
                    g_strdup_printf (_ ("“%s” is taken to be done on the screen “%s”"), action,
                                     (char *) screens->pdata[i]));
    cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_ACTION, action));
  }
  return action != NULL;
}

static gboolean
add_check (CwInstance *instance, const char *name)
{
  cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_VERIFICATION, name));
  cw_plan_remark (instance->reading->plan, CW_REMARK_CHECK, g_strdup (name));
  return TRUE;
}

static gboolean
make_check (CwInstance *instance)
{
  return add_check (instance, cw_instance_get (instance, "check"));
}

/* The map's own check for what the prompt says in other words. */
static gboolean
add_check_for (CwInstance *instance, const char *phrase)
{
  CwNames *names = instance->reading->vocabulary->names;
  g_autoptr (GPtrArray) found =
      names != NULL ? cw_names_find (names, CW_NODE_VERIFICATION, phrase, CW_LIKENESS_EXACT) : NULL;

  return found != NULL && found->len == 1 && add_check (instance, found->pdata[0]);
}

static gboolean
make_empty (CwInstance *instance)
{
  const char *screen = cw_instance_get (instance, "screen");
  const char *place =
      screen != NULL ? screen : cw_reading_recall (instance->reading, CW_REMARK_TOPIC);
  g_autofree char *phrase = g_strconcat (place, " empty", NULL);

  return phrase != NULL && add_check_for (instance, phrase);
}

static gboolean
make_logged_in (CwInstance *instance)
{
  return add_check_for (instance, "logged in") || add_check_for (instance, "signed in");
}

/* Being on a screen is checked as arriving there is. A navigation block would go there instead. */
static gboolean
make_arrival (CwInstance *instance)
{
  CwScreen *screen =
      cw_map_get_screen (instance->reading->vocabulary->map, cw_instance_get (instance, "screen"));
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
make_look_in (CwInstance *instance)
{
  CwReading *reading = instance->reading;
  const char *screen = cw_instance_get (instance, "screen");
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
  if (!g_ascii_isdigit (*cw_instance_get (instance, "expected")))
    return make_go (instance);
  cw_reading_guess (reading,
                    _ ("“%s” is a screen, so the text is looked for anywhere on the current page"),
                    cw_match_get (instance->match, "screen"));
  return TRUE;
}

static gboolean
make_on_page (CwInstance *instance)
{
  return instance->reading->vocabulary->sees_page && instance->reading->vocabulary->map == NULL;
}

static gboolean
make_by_link (CwInstance *instance)
{
  cw_reading_guess (instance->reading, _ ("“%s” is taken to mean a click on the link of that name"),
                    instance->match->span);
  return make_on_page (instance);
}

static gboolean
make_by_heading (CwInstance *instance)
{
  cw_reading_guess (instance->reading, _ ("“%s” is taken to be a page with that name in a heading"),
                    cw_match_get (instance->match, "target"));
  return make_on_page (instance);
}

/* Before any step, “Name: …” is more likely the name of the test. */
static gboolean
make_entered (CwInstance *instance)
{
  cw_reading_guess (instance->reading, _ ("“%s” is taken to be a field to fill in at this point"),
                    cw_match_get (instance->match, "target"));
  return instance->reading->plan->steps->len > 0 ||
         instance->match->span.at[1]->kind != CW_TOKEN_COLON;
}

/* After one field, “Message: Hello” is the next. */
static gboolean
make_next_field (CwInstance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);
  CwSpan span = instance->match->span;

  return last != NULL && g_strcmp0 (last->block->name, "input_text") == 0 &&
         cw_grammar_starts_with ("aside", span) == 0 && make_entered (instance);
}

static gboolean
make_within (CwInstance *instance)
{
  return cw_plan_narrow (cw_plan_steps_last (instance->steps)->block,
                         cw_instance_get (instance, "within"));
}

/* After choosing from a list, “it” is the option, and not the list. */
static gboolean
make_chosen (CwInstance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);
  CwBlock *block;

  if (last == NULL || g_strcmp0 (last->block->name, "select_option") != 0)
    return FALSE;
  block = cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_VERIFICATION, "check_value"))
              ->block;
  cw_block_set_value (block, "target", cw_value_ref (cw_block_get_value (last->block, "target")));
  cw_block_set_value (block, "expected", cw_value_ref (cw_block_get_value (last->block, "value")));
  return TRUE;
}

/* In “open the cart and check that it loads”, the navigation makes that check. */
static gboolean
make_just_arrived (CwInstance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);

  cw_reading_guess (instance->reading,
                    _ ("“%s” needs no step, since going to a screen checks the arrival"),
                    instance->match->span);
  return last != NULL && last->block->type == CW_NODE_NAVIGATION;
}

/* The same check again, for the second text of “neither A nor B”. */
static gboolean
make_nor (CwInstance *instance)
{
  CwBlock *block = cw_block_copy (cw_plan_steps_last (instance->steps)->block);

  return cw_plan_set_field (cw_plan_steps_add (instance->steps, block)->block, "expected",
                            cw_instance_get (instance, "other"));
}

/* After a click, “it says Saved” is not about the button. */
static gboolean
make_vague_it (CwInstance *instance)
{
  if (instance->reading->item != NULL)
    return FALSE;
  cw_reading_guess (instance->reading, _ ("“%s” is taken to be about the whole page"),
                    instance->match->span);
  return TRUE;
}

/* “But not B” goes on from “the page shows A”. */
static gboolean
make_after_text (CwInstance *instance)
{
  CwPlanStep *last = cw_plan_steps_last (instance->before);

  return last != NULL && last->body == NULL && g_strcmp0 (last->block->name, "check_text") == 0 &&
         last->block->fields->len == 1;
}

static gboolean
make_submit (CwInstance *instance)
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
make_comparison (CwInstance *instance)
{
  CwBlock *block;

  cw_plan_steps_last (instance->steps)->saves = g_strdup ("compared");
  block = cw_plan_steps_add (instance->steps, cw_block_new (CW_NODE_CONDITION, NULL))->block;
  return cw_plan_set_field (block, "left", "${compared | number}") &&
         cw_plan_set_field (block, "operator", cw_instance_get (instance, "operator")) &&
         cw_plan_set_field (block, "right", cw_instance_get (instance, "right"));
}

static gboolean
make_nothing (CwInstance *instance)
{
  return TRUE;
}

/* Whether the map's screens are reached with a remote control. */
static gboolean
make_remote (CwInstance *instance)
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
  gboolean (*make) (CwInstance *instance);
} makers[] = {
  { "@about", make_about },
  { "@action", make_action },
  { "@action-on", make_action_on },
  { "@after-text", make_after_text },
  { "@arrival", make_arrival },
  { "@by-heading", make_by_heading },
  { "@by-link", make_by_link },
  { "@check", make_check },
  { "@chosen", make_chosen },
  { "@compare", make_comparison },
  { "@empty", make_empty },
  { "@entered", make_entered },
  { "@entry", make_entry },
  { "@first-visit", make_first_visit },
  { "@given", make_given },
  { "@go", make_go },
  { "@go-on", make_go_on },
  { "@just-arrived", make_just_arrived },
  { "@logged-in", make_logged_in },
  { "@login-screen", make_login_screen },
  { "@look-in", make_look_in },
  { "@may-have-moved", make_may_have_moved },
  { "@next-field", make_next_field },
  { "@nor", make_nor },
  { "@nothing", make_nothing },
  { "@on-page", make_on_page },
  { "@remote", make_remote },
  { "@submit", make_submit },
  { "@user", make_user },
  { "@vague-it", make_vague_it },
  { "@visit", make_visit },
  { "@within", make_within },
};

/* These make no step, and only say how the words were taken: those of a capture, or all. */
static const struct {
  const char *name, *warning, *capture;
} guesses[] = {
  { "@by-button", N_ ("“%s” is taken to be a button to click"), "target" },
  { "@button", N_ ("“%s” is taken to mean the button of that name") },
  { "@listed", N_ ("“%s” is taken to be a drop-down list"), "target" },
  { "@beside", N_ ("“%s” is taken to mean the button of that name in its row") },
  { "@password", N_ ("The word after “%s and” is taken to be the password"), "user" },
  { "@ticked", N_ ("“%s” is taken to mean a check box") },
  { "@needless", N_ ("“%s” needs no step, since steps wait for the page by themselves") },
  { "@literally", N_ ("“%s” is typed as it stands"), "value" },
};

gboolean
cw_instance_make (CwInstance *instance, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (makers); i++)
    if (g_str_equal (name, makers[i].name))
      return makers[i].make (instance);
  for (guint i = 0; i < G_N_ELEMENTS (guesses); i++)
    if (g_str_equal (name, guesses[i].name)) {
      cw_reading_guess (instance->reading, _ (guesses[i].warning),
                        guesses[i].capture != NULL
                            ? cw_match_get (instance->match, guesses[i].capture)
                            : instance->match->span);
      return TRUE;
    }
  g_return_val_if_reached (FALSE);
}
