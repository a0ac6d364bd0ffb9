#include "cw-test.h"

#include "model/cw-template.h"

/* Plain text as it is, and a reference as <name;path;filter=argument>. */
static char *
outline (const char *text)
{
  g_autoptr (GArray) parts = cw_template_parse (text, NULL);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < parts->len; i++) {
    const CwTemplatePart *part = &g_array_index (parts, CwTemplatePart, i);

    if (part->text != NULL) {
      g_string_append (out, part->text);
      continue;
    }
    g_string_append_printf (out, "<%s;%s", part->name, part->path != NULL ? part->path : "");
    for (guint j = 0; j < part->filters->len; j++) {
      const CwFilter *filter = &g_array_index (part->filters, CwFilter, j);

      g_string_append_printf (out, ";%s=%s", cw_filter_kind_to_name (filter->kind),
                              filter->argument != NULL ? filter->argument : "");
    }
    g_string_append_c (out, '>');
  }
  return g_string_free (out, FALSE);
}

static void
test_syntax (void)
{
  static const char *const cases[][2] = {
    { "a $5 {b} $${c}", "a $5 {b} ${c}" },
    { "${a}${ b.c.0 }!", "<a;><b;c.0>!" },
    { "${a|trim | number}", "<a;;trim=;number=>" },
    { "${a | regex \"(\\d{2}|\\\")\"}", "<a;;regex=(\\d{2}|\")>" },
    { "${a | regex('x') | upper}", "<a;;regex=x;upper=>" },
    { "${a | regex: (\\d{2}|x) | lower}", "<a;;regex=(\\d{2}|x);lower=>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *found = outline (cases[i][0]);

    g_assert_cmpstr (found, ==, cases[i][1]);
  }
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "${a", "not closed" },
    { "${}", "name is missing" },
    { "${a.}", "name is missing" },
    { "${a | shout}", "no filter “shout”" },
    { "${a | regex}", "needs a pattern" },
    { "${a | regex \"(\"}", "regular expression" },
    { "${a | trim 3}", "takes nothing" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (cw_template_parse (cases[i][0], &error));
    cw_assert_contains (error->message, cases[i][1]);
  }
}

static void
test_any_text_can_be_escaped (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++) {
    char text[9] = { 0 };
    g_autofree char *escaped = NULL;
    g_autofree char *found = NULL;

    for (guint i = 0; i + 1 < sizeof text; i++)
      text[i] = "${}a|"[g_rand_int_range (random, 0, 5)];
    escaped = cw_template_escape (text);
    found = outline (escaped);
    g_assert_cmpstr (found, ==, text);
  }
}

static void
test_renaming (void)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (CwValue) value = cw_test_json ("{'a': ['${a} $${a} ${ a.a | trim } ${ab}', 3]}");
  g_autoptr (CwValue) renamed = NULL;

  g_hash_table_insert (names, (gpointer) "a", (gpointer) "total");
  renamed = cw_template_rename (value, names);
  cw_assert_json (renamed, "{'a': ['${total} $${a} ${ total.a | trim } ${ab}', 3]}");
}

int
main (int argc, char **argv)
{
  cw_test_init (&argc, &argv);
  g_test_add_func ("/template/syntax", test_syntax);
  g_test_add_func ("/template/mistakes", test_mistakes);
  g_test_add_func ("/template/any-text-can-be-escaped", test_any_text_can_be_escaped);
  g_test_add_func ("/template/renaming", test_renaming);
  return g_test_run ();
}
