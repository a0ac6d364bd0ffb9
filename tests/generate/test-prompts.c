/* Every prompt in prompts/NAME.txt must give what is written under it. With “-m thorough”, the
 * model that the environment names is scored instead, and is allowed to be wrong. */

#include "cw-test-prompt.h"

/* With no map, a test first opens the page that it was given. */
#define OPENING "open_url(/); "

typedef struct {
  guint right, rightly_declined, declined, wrong;
  guint excused; /* of those declined */
} Score;

static void
try_prompt (CwGenerator *generator, CwMap *map, const char *prompt, const char *expected,
            Score *score)
{
  CwGenerateRequest request = { prompt, map, map == NULL ? "http://127.0.0.1/" : NULL,
                                g_test_thorough () ? CW_PLANNER_MODEL : CW_PLANNER_BUILTIN,
                                cw_model_config_from_environment () };
  g_autoptr (GError) error = NULL;
  g_autoptr (CwGeneration) result = cw_generator_generate (generator, &request, NULL, &error);
  g_autofree char *sketch = NULL;

  if (g_error_matches (error, CW_MODEL_ERROR, CW_MODEL_ERROR_BAD_ANSWER) ||
      g_error_matches (error, CW_MODEL_ERROR, CW_MODEL_ERROR_TIMED_OUT)) {
    g_test_message ("> %s  %s", prompt, error->message);
    score->declined++;
    return;
  }
  g_assert_no_error (error);
  sketch = cw_test_sketch (result);
  if (g_str_equal (sketch, expected) ||
      g_str_equal (sketch +
                       (map == NULL && g_str_has_prefix (sketch, OPENING) ? strlen (OPENING) : 0),
                   expected)) {
    ++*(result->status == CW_GENERATION_DONE ? &score->right : &score->rightly_declined);
    return;
  }
  ++*(result->status == CW_GENERATION_DONE ? &score->wrong : &score->declined);
  g_test_message ("> %s  expected: %s\n  found:    %s", prompt, expected,
                  result->message != NULL ? result->message : sketch);
}

static void
test_prompts (gconstpointer name)
{
  g_autoptr (CwGenerator) generator = cw_generator_new (NULL, NULL);
  g_autoptr (GString) prompt = g_string_new (NULL);
  g_autoptr (CwMap) map = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  Score score = { 0 };

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "generate", "prompts", name, NULL), &text, NULL, NULL));
  lines = g_strsplit (text, "\n", -1);
  for (GStrv line = lines; *line != NULL; line++) {
    const char *rest = *line + MIN (strlen (*line), 2);

    if (**line == '@') {
      g_clear_pointer (&map, cw_map_unref);
      map = *rest != '\0' ? cw_test_load_map (rest) : NULL;
    } else if (**line == '>') {
      g_string_append_printf (prompt, "%s\n", rest);
    } else if (**line == '=' || **line == '~') {
      guint declined = score.declined;

      try_prompt (generator, map, prompt->str, rest, &score);
      score.excused += **line == '~' && score.declined > declined;
      g_string_truncate (prompt, 0);
    }
  }
  g_test_message ("%u right graphs, %u rightly declined, %u wrongly declined, %u wrong graphs",
                  score.right, score.rightly_declined, score.declined, score.wrong);
  g_assert_true (g_test_thorough () ||
                 (score.right > 0 && score.declined == score.excused && score.wrong == 0));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = NULL;
  g_autoptr (GDir) files = NULL;

  cw_test_init (&argc, &argv);
  folder = g_test_build_filename (G_TEST_DIST, "generate", "prompts", NULL);
  files = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (files);
  for (const char *name; (name = g_dir_read_name (files)) != NULL;) {
    g_autofree char *path =
        g_strdup_printf ("/generate/prompts/%.*s", (int) strcspn (name, "."), name);

    if (g_str_has_suffix (name, ".txt"))
      g_test_add_data_func_full (path, g_strdup (name), test_prompts, g_free);
  }
  return g_test_run ();
}
