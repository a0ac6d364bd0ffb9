/* Feeds bytes to each parser that Casewright has. The first line of the input names which.
 * With libFuzzer it is the target; otherwise it replays the seeds and the findings in corpus/. */

#include "convert/cw-export.h"
#include "convert/cw-import.h"
#include "cw-test.h"
#include "device/cw-locator.h"
#include "generate/cw-generator.h"
#include "generate/cw-model-planner.h"
#include "model/cw-case-json.h"
#include "model/cw-check.h"
#include "model/cw-environment.h"
#include "model/cw-file.h"
#include "model/cw-template.h"
#include "run/cw-data.h"

#include <glib/gstdio.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* What was read must be written, and read back the same. */
static void
read_case (const char *text, GFile *file)
{
  g_autoptr (CwCase) test = cw_case_load (file, NULL, NULL, NULL);
  g_autoptr (CwValue) saved = test != NULL ? cw_case_to_value (test) : NULL;
  g_autoptr (CwCase) again = saved != NULL ? cw_case_from_value (saved, NULL) : NULL;
  g_autoptr (CwValue) resaved = again != NULL ? cw_case_to_value (again) : NULL;
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);

  if (test == NULL)
    return;
  g_assert_true (cw_value_equal (saved, resaved));
  g_ptr_array_unref (cw_check_case (test, &(CwCheckContext){ file }, NULL));
  g_free (cw_export_playwright (test, file, NULL, losses));
  g_free (cw_export_dot (test));
}

static void
read_map (const char *text, GFile *file)
{
  g_autoptr (CwMap) map = cw_map_load (file, NULL, NULL);

  if (map != NULL)
    g_ptr_array_unref (cw_check_map (map));
}

static void
read_project (const char *text, GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (CwEnvironment) environment = cw_environment_load (folder, "a", NULL, NULL);

  g_assert_true (environment == NULL || g_str_equal (environment->name, "a"));
}

static void
read_locator (const char *text, GFile *file)
{
  g_autoptr (CwLocator) locator = cw_locator_parse (text, NULL);

  g_assert_true (locator == NULL || cw_value_length (cw_locator_get_chain (locator)) > 0);
}

static void
read_template (const char *text, GFile *file)
{
  g_autofree char *escaped = cw_template_escape (text);
  g_autoptr (GArray) parts = cw_template_parse (text, NULL);
  g_autoptr (GArray) plain = cw_template_parse (escaped, NULL);

  g_assert_true (parts == NULL || (parts->len == 0) == (*text == '\0'));
  g_assert_cmpstr (plain->len > 0 ? g_array_index (plain, CwTemplatePart, 0).text : "", ==, text);
}

static void
read_prompt (const char *text, GFile *file)
{
  g_autoptr (CwGenerator) generator = cw_generator_new (NULL, NULL);
  g_autoptr (CwMap) map = cw_map_find ("demo-tv", NULL, NULL, NULL);
  g_autoptr (CwGeneration) result = cw_generator_generate (
      generator, &(CwGenerateRequest){ text, map, .planner = CW_PLANNER_BUILTIN }, NULL, NULL);

  g_assert_true (result == NULL || result->status != CW_GENERATION_DONE ||
                 result->unread->len == 0);
}

static void
read_answer (const char *text, GFile *file)
{
  g_autoptr (CwMap) map = cw_map_find ("demo-tv", NULL, NULL, NULL);
  g_autoptr (CwNames) names = cw_names_new (map);
  g_autoptr (CwPlan) plan = cw_answer_read (text, &(CwVocabulary){ map, names }, NULL);

  if (plan != NULL)
    g_free (cw_plan_describe (plan));
}

static void
read_csv (const char *text, GFile *file)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_slot_unref);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (CwData) data = NULL;

  for (CwDataType type = CW_DATA_STRING; type <= CW_DATA_SECRET; type++) {
    g_ptr_array_add (names, (char *) cw_data_type_to_name (type));
    g_ptr_array_add (inputs, cw_slot_new (cw_data_type_to_name (type), type));
  }
  data = cw_data_load (file, names, warnings, NULL, NULL);
  for (guint i = 0; data != NULL && i < cw_data_count_rows (data); i++)
    cw_value_unref (cw_data_dup_values (data, i, inputs, NULL));
}

static void
read_foreign (const char *text, GFile *file)
{
  g_autoptr (CwImport) import = cw_import_read (file, NULL, NULL);

  for (guint i = 0; import != NULL && i < import->files->len; i++)
    g_assert_null (strchr (((CwImported *) import->files->pdata[i])->file_name, '/'));
}

static const struct {
  const char *line;
  void (*read) (const char *text, GFile *file);
} parsers[] = {
  { "case\n", read_case },       { "map\n", read_map },           { "project\n", read_project },
  { "locator\n", read_locator }, { "template\n", read_template }, { "prompt\n", read_prompt },
  { "answer\n", read_answer },   { "csv\n", read_csv },           { "import\n", read_foreign },
};

static void
feed (guint parser, const char *bytes, gsize size)
{
  g_autoptr (GFile) file =
      g_file_new_build_filename (g_get_user_cache_dir (), "casewright-fuzz", CW_PROJECT_FILE, NULL);
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  g_autofree char *text = g_utf8_make_valid (bytes, (gssize) size);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents_full (g_file_peek_path (file), bytes, (gssize) size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  parsers[parser].read (text, file);
  g_remove (g_file_peek_path (file));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  for (guint i = 0; i < G_N_ELEMENTS (parsers); i++) {
    gsize length = strlen (parsers[i].line);

    if (size >= length && memcmp (data, parsers[i].line, length) == 0) {
      feed (i, (const char *) data + length, size - length);
      return 0;
    }
  }
  return -1;
}

#ifndef WITH_LIBFUZZER
static void
test_corpus (void)
{
  g_autoptr (GFile) folder =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "fuzz", "corpus", NULL));
  g_autoptr (GPtrArray) files = cw_file_list (folder, "", NULL, NULL);

  g_assert_cmpuint (files->len, >=, G_N_ELEMENTS (parsers));
  for (guint i = 0; i < files->len; i++) {
    g_autoptr (GBytes) bytes = g_file_load_bytes (files->pdata[i], NULL, NULL, NULL);

    g_test_message ("%s", g_file_peek_path (files->pdata[i]));
    g_assert_cmpint (
        LLVMFuzzerTestOneInput (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)), ==, 0);
  }
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/fuzz/corpus", test_corpus);
  return g_test_run ();
}
#endif
