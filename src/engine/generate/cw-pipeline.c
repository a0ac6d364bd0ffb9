#include "config.h"

#include "generate/cw-pipeline.h"

#include "generate/cw-aliases.h"
#include "generate/cw-graph-cache.h"
#include "generate/cw-grammar.h"
#include "generate/cw-model-planner.h"
#include "generate/cw-outdated.h"
#include "generate/cw-passwords.h"
#include "generate/cw-plan-graph.h"
#include "layout/cw-layout-case.h"
#include "model/cw-check.h"
#include "model/cw-error.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_LENGTH 60

typedef struct {
  const CwGenerateRequest *request;
  CwStore *store; /* NULL once it has failed */
  CwPromptScope scope;
  GCancellable *cancellable;
  CwGeneration *result;
  CwVocabulary vocabulary;
  CwBlock *anchor;
  CwScreen *start;
  char *interface;
  char *base_url, *path; /* the two halves of the request's URL */
  CwPlan *draft;         /* the built-in planner's reading */
  CwCase *test;          /* the new steps alone */
  GPtrArray *notes;      /* the warnings that belong to the graph */
} Job;

static void
job_clear (Job *job)
{
  cw_generation_unref (job->result);
  cw_value_unref (job->vocabulary.chosen);
  cw_value_unref (job->vocabulary.learned);
  g_free (job->interface);
  g_free (job->base_url);
  g_free (job->path);
  g_clear_pointer (&job->draft, cw_plan_free);
  g_clear_pointer (&job->test, cw_case_unref);
  g_ptr_array_unref (job->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* A prompt is still answered without the store. */
static void
mind_store (Job *job, const GError *error)
{
  g_autofree char *warning =
      error != NULL ? g_strdup_printf (_ ("Nothing is cached or remembered: %s"), error->message)
                    : NULL;

  if (warning == NULL)
    return;
  cw_generation_add_warning (job->result, warning);
  job->store = NULL;
}

static gboolean
read_prompt (Job *job, GError **error)
{
  const char *prompt = job->request->prompt != NULL ? job->request->prompt : "";

  if (!g_utf8_validate (prompt, -1, NULL))
    return cw_refuse (error, _ ("The prompt is not valid UTF-8"));
  if (g_utf8_strlen (prompt, -1) > CW_MAX_PROMPT_LENGTH) {
    g_set_error (error, CW_INPUT_ERROR, CW_INPUT_ERROR_TOO_LARGE,
                 _ ("The prompt is too long: the limit is %d characters"), CW_MAX_PROMPT_LENGTH);
    return FALSE;
  }
  if (!g_regex_match_simple ("\\S", prompt, 0, 0))
    return cw_refuse (error,
                      _ ("The prompt is empty. A prompt is required: say what the test should do"));
  job->result->prompt = g_strchomp (g_strdup (
      prompt + (strchr (prompt, '\n') == NULL ? strspn (prompt, " \t") : strspn (prompt, "\r\n"))));
  return TRUE;
}

gboolean
cw_split_url (const char *url, char **base_url, char **path, GError **error)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("^(https?://[^\\s/?#@]+)(?![^/?#])", url, G_REGEX_CASELESS, 0);

  if (g_strv_length (parts) < 2)
    return cw_refuse (
        error,
        _ ("The page’s address must begin with http:// or https://, and hold no user or password"));
  *base_url = g_strdup (parts[1]);
  *path = g_strconcat (parts[2] != NULL && *parts[2] == '/' ? "" : "/", parts[2], NULL);
  return TRUE;
}

static gboolean
read_url (Job *job, GError **error)
{
  job->vocabulary.sees_page = job->request->will_try;
  return job->request->url == NULL ||
         cw_split_url (job->request->url, &job->base_url, &job->path, error);
}

static gboolean
find_start (Job *job, GError **error)
{
  const CwGenerateRequest *request = job->request;
  const char *name = request->start_screen;

  if (request->into != NULL &&
      (job->anchor = cw_splice_find_anchor (request->into, request->after)) == NULL)
    return cw_refuse (error, _ ("The test has no block “%s” that steps could follow"),
                      request->after != NULL ? request->after : "start");
  if (name != NULL && (request->map == NULL || cw_map_get_screen (request->map, name) == NULL))
    return cw_refuse (error, _ ("The map has no screen “%s” to start from"), name);
  if (name == NULL && job->anchor != NULL)
    name = cw_splice_find_screen (request->into, job->anchor);
  if (request->map != NULL)
    job->start = name != NULL ? cw_map_get_screen (request->map, name) : request->map->entry;
  job->vocabulary.continues = job->anchor != NULL && job->anchor->type != CW_NODE_START;
  return TRUE;
}

static gboolean
is_on_map (CwNames *names, const char *name)
{
  return names != NULL && name != NULL &&
         (cw_names_has (names, CW_NODE_NAVIGATION, name) ||
          cw_names_has (names, CW_NODE_ACTION, name) ||
          cw_names_has (names, CW_NODE_VERIFICATION, name));
}

static gboolean
read_choices (Job *job, GError **error)
{
  CwValue *choices = job->request->choices;

  for (guint i = 0; i < cw_value_length (choices); i++) {
    const char *name = cw_value_text (cw_value_at (choices, i));
    g_autofree char *phrase = cw_phrase_normalize (cw_value_key_at (choices, i));

    if (!is_on_map (job->vocabulary.names, name))
      return cw_refuse (error,
                        _ ("“%s” cannot mean “%s”, since the map has no such screen or step"),
                        cw_value_key_at (choices, i), name != NULL ? name : "");
    cw_value_set_text (job->vocabulary.chosen, phrase, name);
    if (!cw_phrase_is_in (phrase, job->result->prompt)) {
      g_autofree char *warning = g_strdup_printf (
          _ ("The choice for “%s” is not used, since the prompt does not say that"), phrase);

      cw_generation_add_warning (job->result, warning);
    }
  }
  return TRUE;
}

/* Only the phrases that this prompt holds count, so that learning one leaves other prompts cached.
 */
static void
keep_relevant (Job *job, CwValue *phrases)
{
  for (guint i = 0; i < cw_value_length (phrases); i++)
    if (cw_phrase_is_in (cw_value_key_at (phrases, i), job->result->prompt) &&
        is_on_map (job->vocabulary.names, cw_value_text (cw_value_at (phrases, i))))
      cw_value_set (job->vocabulary.learned, cw_value_key_at (phrases, i),
                    cw_value_ref (cw_value_at (phrases, i)));
}

static void
recall_phrases (Job *job)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwValue) known = job->store != NULL && job->request->map != NULL
                                  ? cw_prompt_store_read_phrases (job->store, job->scope, &error)
                                  : NULL;

  mind_store (job, error);
  keep_relevant (job, known);
  keep_relevant (job, job->vocabulary.chosen);
}

static void
learn_phrases (Job *job)
{
  g_autoptr (CwValue) used = cw_value_new_object ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < job->result->corrections->len; i++) {
    CwCorrection *correction = job->result->corrections->pdata[i];
    g_autofree char *phrase = cw_phrase_normalize (correction->from);

    if (g_str_equal (correction->source, "chosen") || g_str_equal (correction->source, "learned"))
      cw_value_set_text (used, phrase, correction->to);
  }
  if (job->store != NULL && cw_value_length (used) > 0)
    cw_prompt_store_learn (job->store, job->scope, used, &error);
  mind_store (job, error);
}

/* Nothing after this sees a password. */
static void
read_draft (Job *job)
{
  CwGeneration *result = job->result;
  char *masked;

  job->draft = cw_plan_with_grammar (result->prompt, &job->vocabulary, job->cancellable);
  masked = cw_passwords_take (result->prompt, job->draft, job->request->into, result->secrets);
  if (masked != NULL) {
    g_free (result->prompt);
    result->prompt = masked;
    cw_plan_free (job->draft);
    job->draft = cw_plan_with_grammar (masked, &job->vocabulary, job->cancellable);
  }
  for (guint i = 0; i < job->draft->remarks->len; i++) {
    CwRemark *remark = job->draft->remarks->pdata[i];

    if (remark->kind == CW_REMARK_CORRECTION)
      cw_generation_add_correction (result, remark->text, remark->names[0], remark->source);
    else if (remark->kind == CW_REMARK_AMBIGUITY)
      cw_generation_add_ambiguity (result, remark->text, (const char *const *) remark->names);
  }
}

static void
ask_for_choice (CwGeneration *result)
{
  g_autoptr (GString) message = g_string_new (NULL);

  for (guint i = 0; i < result->ambiguities->len; i++) {
    CwAmbiguity *ambiguity = result->ambiguities->pdata[i];
    g_autofree char *names = g_strjoinv (", ", ambiguity->suggestions);

    g_string_append (message, i > 0 ? "\n" : "");
    g_string_append_printf (message, _ ("“%s” could mean any of these: %s"), ambiguity->phrase,
                            names);
  }
  result->status = CW_GENERATION_NEEDS_CHOICE;
  result->message = g_strdup (message->str);
  result->analysis = g_strdup (message->str);
}

static CwPlan *
ask_model (Job *job, GError **error)
{
  CwGeneration *result = job->result;
  g_auto (CwQuestion) question = cw_question_write (result->prompt, &job->vocabulary, job->draft,
                                                    job->start != NULL ? job->start->name : NULL);
  CwModelUsage usage = { 0 };
  g_autofree char *answer = cw_model_ask (&job->request->model, question.instructions,
                                          question.text, &usage, job->cancellable, error);
  CwPlan *plan = answer != NULL ? cw_answer_read (answer, &job->vocabulary, error) : NULL;

  if (plan == NULL)
    return NULL;
  cw_answer_audit (plan, result->prompt, job->draft);
  plan->name = g_strdup (job->draft->name);
  result->source = CW_SOURCE_MODEL;
  result->prompt_tokens = usage.prompt_tokens;
  result->completion_tokens = usage.completion_tokens;
  result->items_sent = question.items_sent;
  result->items_available = question.items_available;
  return plan;
}

static void
open_first_page (Job *job, CwPlan *plan)
{
  CwBlock *first = plan->steps->len > 0 ? ((CwPlanStep *) plan->steps->pdata[0])->block : NULL;
  g_autoptr (GPtrArray) opening = cw_plan_steps_new ();

  if (job->path == NULL || job->vocabulary.continues || first == NULL ||
      (first->type == CW_NODE_ACTION && g_str_equal (first->name, "open_url")))
    return;
  cw_plan_set_field (cw_plan_steps_add (opening, cw_block_new (CW_NODE_ACTION, "open_url"))->block,
                     "url", job->path);
  cw_plan_steps_move (opening, 0, plan->steps, 0);
}

static gboolean
build (Job *job, CwPlan *plan, GError **error)
{
  g_autoptr (GPtrArray) steps = cw_plan_flatten (plan->steps);
  g_autoptr (CwCase) bare = NULL;
  g_autofree char *list = NULL;

  for (guint i = 0; i < plan->remarks->len; i++)
    if (((CwRemark *) plan->remarks->pdata[i])->kind == CW_REMARK_GUESS)
      g_ptr_array_add (job->notes, g_strdup (((CwRemark *) plan->remarks->pdata[i])->text));
  for (guint i = 0; i < steps->len; i++) {
    CwBlock *block = ((CwPlanStep *) steps->pdata[i])->block;

    if (block->unresolved != NULL)
      cw_generation_add_unread (job->result, cw_value_get_text (block->extra_data, CW_BLOCK_WORDS),
                                block->unresolved[0]);
  }
  if (steps->len == 0) {
    cw_plan_steps_add_unread (plan->steps, job->result->prompt, _ ("The prompt asks for no step"));
    cw_generation_add_unread (job->result, job->result->prompt, _ ("The prompt asks for no step"));
  }

  open_first_page (job, plan);
  cw_plan_add_fallbacks (plan);
  list = cw_plan_describe (plan);
  bare = cw_plan_to_case (plan, job->result->prompt, job->result->secrets, job->request->map,
                          job->start, job->notes);
  bare->analysis = plan->analysis != NULL ? g_strjoin ("\n", plan->analysis, list, NULL)
                                          : g_steal_pointer (&list);
  job->test = cw_layout_case (bare, CW_LAYOUT_ALL, job->cancellable, error);
  return job->test != NULL;
}

static CwValue *
describe_context (Job *job, gboolean by_model)
{
  CwValue *context = cw_value_new_object ();
  g_autofree char *steps = cw_plan_describe (job->draft);
  g_autofree char *gist = cw_phrase_normalize (steps);

  cw_value_set_text (context, "version", PACKAGE_VERSION);
  cw_value_set_text (context, "grammar", cw_grammar_get_checksum ());
  cw_value_set_text (context, "language", g_get_language_names ()[0]);
  cw_value_set_text (context, "interface", job->interface);
  cw_value_set_text (context, "map",
                     job->request->map != NULL ? job->request->map->checksum : NULL);
  cw_value_set_text (context, "start", job->start != NULL ? job->start->name : NULL);
  cw_value_set_boolean (context, "continues", job->vocabulary.continues);
  cw_value_set_boolean (context, "sees_page", job->vocabulary.sees_page);
  cw_value_set_text (context, "path", job->path);
  cw_value_set_text (context, "service", by_model ? job->request->model.url : NULL);
  /* A choice can overrule the map's own word, which a learned phrase cannot. */
  cw_value_set_text (context, "steps", by_model ? NULL : gist);
  cw_value_set (context, "phrases", cw_value_ref (job->vocabulary.learned));
  return context;
}

/* Sets the job's test, from the cache or from a planner. */
static gboolean
plan_test (Job *job, GError **error)
{
  const CwGenerateRequest *request = job->request;
  gboolean understood = cw_plan_is_understood (job->draft);
  gboolean by_model =
      !job->draft->hopeless &&
      (request->planner == CW_PLANNER_MODEL ||
       (request->planner == CW_PLANNER_AUTO && !understood && request->model.url != NULL));
  g_autofree char *planner = by_model
                                 ? g_strchomp (g_strjoin (" ", "model", request->model.name, NULL))
                                 : g_strdup ("builtin");
  g_autoptr (CwValue) context = describe_context (job, by_model);
  CwCacheKey key = { job->store, job->scope, job->result->prompt, planner, context };
  g_autoptr (GError) store_error = NULL;
  g_autoptr (CwPlan) answer = NULL;

  if (job->store != NULL && (by_model || understood) &&
      (job->test = cw_graph_cache_find (&key, job->notes, &store_error)) != NULL) {
    job->result->source = CW_SOURCE_CACHE;
    return TRUE;
  }
  if ((by_model && (answer = ask_model (job, error)) == NULL) ||
      !build (job, by_model ? answer : job->draft, error))
    return FALSE;
  if (job->store != NULL && store_error == NULL && job->result->unread->len == 0)
    cw_graph_cache_add (&key, job->test, job->notes, &store_error);
  mind_store (job, store_error);
  return TRUE;
}

static char *
name_after (const char *prompt)
{
  g_autofree char *line = g_strstrip (g_strndup (prompt, strcspn (prompt, "\r\n")));
  char *end = g_utf8_strlen (line, -1) > MAX_NAME_LENGTH
                  ? g_utf8_offset_to_pointer (line, MAX_NAME_LENGTH)
                  : NULL;

  if (end == NULL)
    return g_steal_pointer (&line);
  *end = '\0';
  if ((end = strrchr (line, ' ')) != NULL)
    *end = '\0';
  return g_strconcat (line, "…", NULL);
}

static CwCase *
finish_test (Job *job)
{
  CwCase *test = job->anchor != NULL
                     ? cw_splice (job->request->into, job->anchor, job->request->after == NULL,
                                  job->test, job->result->added)
                     : cw_case_copy (job->test);

  if (job->interface != NULL && cw_case_get_default (test, CW_INPUT_INTERFACE) == NULL)
    cw_case_set_default (test, CW_INPUT_INTERFACE, job->interface);
  if (test->base_url == NULL)
    test->base_url = g_strdup (job->base_url);
  if (job->anchor != NULL)
    return test;

  for (guint i = 0; i < test->blocks->len; i++)
    if (cw_node_type_is_step (((CwBlock *) test->blocks->pdata[i])->type))
      g_ptr_array_add (job->result->added, g_strdup (((CwBlock *) test->blocks->pdata[i])->id));
  cw_set_text (&test->prompt, job->result->prompt);
  if (test->name == NULL)
    test->name = name_after (job->result->prompt);
  return test;
}

/* What the static checks say of the new steps. An error among them means that they would not run.
 */
static void
validate (Job *job, GString *message)
{
  CwGeneration *result = job->result;
  g_autoptr (GPtrArray) problems =
      cw_check_case (result->test, &(CwCheckContext){ .map = job->request->map }, job->cancellable);

  for (guint i = 0; i < problems->len; i++) {
    CwProblem *problem = problems->pdata[i];
    g_autofree char *text = cw_problem_to_text (problem);
    gboolean is_ours =
        job->anchor == NULL ||
        (problem->block_id != NULL &&
         g_ptr_array_find_with_equal_func (result->added, problem->block_id, g_str_equal, NULL));

    if (is_ours && problem->severity == CW_SEVERITY_ERROR && job->anchor == NULL)
      g_string_append_printf (message, "%s\n", text);
    else if (is_ours)
      cw_generation_add_warning (result, text);
  }
}

static void
warn_of_old_paths (Job *job)
{
  g_autoptr (GPtrArray) blocks = cw_case_list_outdated (job->request->into, job->request->map);

  for (guint i = 0; i < blocks->len; i++) {
    g_autofree char *warning =
        g_strdup_printf (_ ("%s: The map has changed since this block was made"),
                         cw_block_get_display_name (blocks->pdata[i]));

    cw_generation_add_warning (job->result, warning);
  }
}

static void
conclude (Job *job)
{
  CwGeneration *result = job->result;
  g_autoptr (GString) message = g_string_new (NULL);

  result->test = finish_test (job);
  result->analysis = g_strdup (job->test->analysis);
  for (guint i = 0; i < job->notes->len; i++)
    cw_generation_add_warning (result, job->notes->pdata[i]);
  for (guint i = 0; i < result->unread->len; i++)
    g_string_append_printf (message, "%s\n", ((CwUnread *) result->unread->pdata[i])->reason);
  if (job->anchor != NULL && job->request->map != NULL)
    warn_of_old_paths (job);
  if (message->len == 0)
    validate (job, message);
  if (message->len > 0) {
    result->status = CW_GENERATION_NOT_FEASIBLE;
    result->message = g_strchomp (g_strdup (message->str));
  }
}

CwGeneration *
cw_pipeline_run (const CwGenerateRequest *request, CwNames *names, CwStore *store, const char *team,
                 GCancellable *cancellable, GError **error)
{
  g_auto (Job) job = { request,
                       store,
                       { team, "" },
                       cancellable,
                       cw_generation_new (),
                       { request->map, names, cw_value_new_object (), cw_value_new_object () },
                       .notes = g_ptr_array_new_with_free_func (g_free) };

  if (request->map != NULL && (job.interface = cw_map_dup_lookup_name (request->map)) != NULL)
    job.scope.interface = job.interface;
  if (!read_prompt (&job, error) || !read_url (&job, error) || !find_start (&job, error) ||
      !read_choices (&job, error))
    return NULL;
  if (request->planner == CW_PLANNER_MODEL && request->model.url == NULL) {
    cw_refuse (error, _ ("No model is set. CASEWRIGHT_MODEL_URL and CASEWRIGHT_MODEL name one"));
    return NULL;
  }

  recall_phrases (&job);
  read_draft (&job);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  learn_phrases (&job);
  if (job.result->ambiguities->len > 0 && !job.draft->hopeless)
    ask_for_choice (job.result);
  else if (plan_test (&job, error))
    conclude (&job);
  else
    return NULL;
  return cw_generation_ref (job.result);
}
