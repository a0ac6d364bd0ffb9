/* OXTest: a command a line, then a selector, fallbacks and key=value pairs. Real files do not quote
 * their values, so one reaches up to the next key that its command knows. */

#include "config.h"

#include "convert/cw-import-builder.h"

#include "model/cw-json.h"
#include "model/cw-template.h"

#include <glib/gi18n-lib.h>

#define STRATEGIES "css|xpath|text|placeholder|label|role|testid"

typedef enum {
  NO_ELEMENT,
  MAY_HAVE_ELEMENT,
  FIRST_ELEMENT,
  ALL_ELEMENTS,
} Subject;

typedef struct {
  const char *names; /* a pattern, in lower case and without underscores */
  const char *kind;
  Subject subject;
  const char *keys; /* a pattern for the keys that give @field */
  const char *field;
  const char *fixed; /* other fields, as JSON */
} Command;

/* clang-format off */
static const Command commands[] = {
  { "navigate|goto", "open_url", NO_ELEMENT, "url", "url" },
  { "goback", "go_back" },
  { "goforward", "go_forward" },
  { "reload", "reload" },
  { "click", "click_element", FIRST_ELEMENT },
  { "hover", "hover_element", FIRST_ELEMENT },
  { "fill", "input_text", FIRST_ELEMENT, "value", "value" },
  { "type", "input_text", FIRST_ELEMENT, "value", "value", "{\"append\": true}" },
  { "clear", "input_text", FIRST_ELEMENT, .fixed = "{\"value\": \"\"}" },
  { "focus|blur", "input_text", FIRST_ELEMENT, .fixed = "{\"value\": \"\", \"append\": true}" },
  { "press|keypress", "press_key", MAY_HAVE_ELEMENT, "key|value", "key", "{\"key\": \"Enter\"}" },
  { "check", "set_checked", FIRST_ELEMENT, .fixed = "{\"value\": true}" },
  { "uncheck", "set_checked", FIRST_ELEMENT, .fixed = "{\"value\": false}" },
  { "selectoption|select", "select_option", FIRST_ELEMENT, "value", "value" },
  { "assertvisible", "check_visible", FIRST_ELEMENT },
  { "asserthidden", "check_hidden", FIRST_ELEMENT },
  { "assertexists|waitfor|waitforselector", "check_present", ALL_ELEMENTS },
  { "assertnotexists", "check_present", ALL_ELEMENTS, .fixed = "{\"amount\": \"exactly\", \"expected\": 0}" },
  { "asserttext", "check_text", FIRST_ELEMENT, "value|text|expected|pattern", "expected", "{\"match\": \"equals\"}" },
  { "assertvalue", "check_value", FIRST_ELEMENT, "value|expected|pattern", "expected" },
  { "assertenabled", "check_state", FIRST_ELEMENT, .fixed = "{\"expected\": \"enabled\"}" },
  { "assertdisabled", "check_state", FIRST_ELEMENT, .fixed = "{\"expected\": \"disabled\"}" },
  { "assertchecked", "check_state", FIRST_ELEMENT, .fixed = "{\"expected\": \"checked\"}" },
  { "assertunchecked", "check_state", FIRST_ELEMENT, .fixed = "{\"expected\": \"unchecked\"}" },
  { "asserturl", "check_url", NO_ELEMENT, "pattern|url|value|expected", "expected", "{\"match\": \"equals\"}" },
  { "asserttitle", "check_title", NO_ELEMENT, "pattern|title|text|value|expected", "expected", "{\"match\": \"equals\"}" },
  { "wait", "wait", NO_ELEMENT, "timeout|duration|ms", "duration", "{\"duration\": 1000}" },
  { "waitnavigation|waitfornavigation", "check_script", .fixed = "{\"code\": \"return document.readyState === 'complete';\"}" },
  { "screenshot", "take_screenshot", NO_ELEMENT, "path" },
  { "setviewport", "set_viewport", NO_ELEMENT, "width|height" },
};
/* clang-format on */

typedef struct {
  CwBuilder *builder;
  const Command *command;
  CwValue *fields;
  CwValue *locators;
} Line;

static gboolean
is_one_of (const char *names, const char *name)
{
  g_autofree char *pattern = g_strdup_printf ("^(%s)$", names != NULL ? names : "");

  return g_regex_match_simple (pattern, name, 0, 0);
}

static const Command *
find_command (const char *line)
{
  g_autoptr (GString) name = g_string_ascii_down (g_string_new_len (line, strcspn (line, " \t")));

  g_string_replace (name, "_", "", 0);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (is_one_of (commands[i].names, name->str))
      return &commands[i];
  return NULL;
}

/* The first space before a key that is not inside brackets or quotation marks. A text may have an
 * apostrophe and a selector may be cut off, so where something is left open, any space will do. */
static const char *
find_end_of_value (const char *value, GRegex *next_key, gboolean is_selector)
{
  gboolean nests = is_selector || *value == '"' || *value == '\'';
  const char *p = value;

  while (nests && (p = cw_import_find_unnested (p, " \t")) != NULL) {
    if (*p == '\0' || g_regex_match (next_key, p, 0, NULL))
      return p;
    p++;
  }
  for (p = value; *p != '\0'; p++)
    if (g_ascii_isspace (*p) && g_regex_match (next_key, p, 0, NULL))
      break;
  return p;
}

/* Only the quotation mark itself is escaped, so that a pattern keeps its backslashes. */
static char *
unquote (const char *value)
{
  g_auto (GStrv) quoted = cw_import_match ("^([\"'])((?:\\\\.|(?!\\1).)*+)\\1$", value);
  g_autofree char *escaped = quoted != NULL ? g_strconcat ("\\", quoted[1], NULL) : NULL;
  GString *text = g_string_new (quoted != NULL ? quoted[2] : value);

  if (quoted != NULL)
    g_string_replace (text, escaped, quoted[1], 0);
  return g_string_free (text, FALSE);
}

/* ${NAME} is a variable of the environment, and becomes an input. */
static char *
dup_template (Line *self, const char *text)
{
  g_auto (GStrv) pieces = g_regex_split_simple ("(?<!\\$)\\$\\{(\\w+)\\}", text, 0, 0);
  GString *ours = g_string_new (NULL);

  for (guint i = 0; pieces[i] != NULL; i++) {
    g_autofree char *piece =
        i % 2 == 0 ? cw_template_escape (pieces[i]) : cw_import_name_variable (pieces[i]);

    g_string_append_printf (ours, i % 2 == 0 ? "%s" : "${%s}", piece);
    if (i % 2 == 1)
      cw_builder_ensure_slot (self->builder, CW_SECTION_INPUTS, piece)->required = TRUE;
  }
  return g_string_free (ours, FALSE);
}

static void
add_locator (Line *self, const char *strategy, const char *text)
{
  g_autofree char *quoted = cw_import_quote (text);
  g_autofree char *locator = NULL;
  g_autofree char *whole = NULL;

  if (is_one_of ("css|xpath", strategy) && cw_import_find_unnested (text, "") == NULL)
    cw_builder_fault (self->builder, _ ("Its locator leaves a bracket or a quotation mark open"));
  if (g_str_equal (strategy, "css")) {
    locator = cw_import_css (text);
  } else if (is_one_of ("xpath|role", strategy) ||
             !g_regex_match_simple ("^[\"'/]| >> ", text, 0, 0)) {
    locator = g_strconcat (strategy, "=", text, NULL);
  } else {
    locator = g_strconcat (strategy, "=", quoted, "i", NULL);
  }
  whole = g_strconcat (locator, self->command->subject == ALL_ELEMENTS ? NULL : " >> nth=0", NULL);
  if (cw_value_get (self->fields, "target") == NULL)
    cw_value_set_text (self->fields, "target", whole);
  else
    cw_value_append (self->locators, cw_value_new_text (whole));
}

static void
set_parameter (Line *self, const char *key, const char *text)
{
  const char *field = is_one_of (self->command->keys, key) && self->command->field != NULL
                          ? self->command->field
                          : key;

  if (g_str_equal (key, "path")) {
    self->builder->label = self->builder->original;
    return;
  }
  if (cw_value_get (self->fields, field) != NULL ||
      cw_block_spec_find_field (cw_import_find_spec (self->command->kind), field) == NULL)
    cw_builder_fault (self->builder, _ ("“%s” has no place in this command"), key);
  cw_value_set_text (self->fields, field, text);
  if (g_str_equal (key, "pattern"))
    cw_value_set_text (self->fields, "match", "regex");
}

static void
read_arguments (Line *self, const char *rest)
{
  const char *keys = self->command->keys;
  g_autofree char *pattern = g_strdup_printf ("^\\s+(fallback[= ]\\s*(" STRATEGIES ")|timeout|%s)=",
                                              keys ? keys : "timeout");
  g_autoptr (GRegex) next_key = g_regex_new (pattern, 0, 0, NULL);

  while (*(rest += strspn (rest, " \t")) != '\0') {
    g_auto (GStrv) head = cw_import_match ("^(fallback[= ]\\s*)?(\\w+)=", rest);
    const char *value = head != NULL ? rest + strlen (head[0]) : NULL;
    g_autofree char *written = NULL;
    g_autofree char *plain = NULL;
    g_autofree char *text = NULL;
    gboolean is_selector;

    if (head == NULL) {
      cw_builder_fault (self->builder, _ ("“%s” is not written as key=value"), rest);
      return;
    }
    is_selector = self->command->subject != NO_ELEMENT && is_one_of (STRATEGIES, head[2]) &&
                  (*head[1] != '\0' || cw_value_get (self->fields, "target") == NULL);
    rest =
        find_end_of_value (value, next_key, is_selector && is_one_of ("css|xpath|role", head[2]));
    written = g_strchomp (g_strndup (value, rest - value));
    plain = unquote (written);
    text = dup_template (self, plain);
    if (is_selector)
      add_locator (self, head[2], text);
    else
      set_parameter (self, head[2], text);
  }
}

static void
read_command (CwBuilder *builder, const char *text)
{
  g_autoptr (CwValue) locators = cw_value_new_list ();
  g_autoptr (CwValue) fixed = NULL;
  Line line = { builder, find_command (text), NULL, locators };
  const char *kind;

  /* With a selector, it waits for that. */
  if (g_regex_match_simple ("^wait\\s+(" STRATEGIES ")=", text, 0, 0))
    line.command = find_command ("wait_for");
  if (line.command == NULL) {
    cw_builder_refuse (builder, _ ("OXTest has no such command"));
    return;
  }
  kind = line.command->kind;
  line.fields = cw_value_new_object ();
  read_arguments (&line, text + strcspn (text, " \t"));
  if (cw_value_length (locators) > 0)
    cw_value_set (line.fields, "fallbacks", cw_value_ref (locators));
  if (line.command->fixed != NULL)
    fixed = cw_json_parse (line.command->fixed, -1, NULL);
  cw_value_add_missing (line.fields, fixed);
  if (is_one_of ("focus.*|waitnav.*", line.command->names))
    builder->label = builder->original;
  /* A lone text= is both the element and what it must say. */
  if (g_str_equal (kind, "check_text") && cw_value_get (line.fields, "expected") == NULL &&
      g_regex_match_simple ("^\\S+\\s+text=", text, 0, 0)) {
    kind = "check_visible";
    cw_value_set (line.fields, "match", NULL);
  }
  cw_builder_add (builder, kind, line.fields);
  if (g_ascii_strncasecmp (text, "blur", 4) == 0)
    cw_builder_add (builder, "run_script",
                    cw_record ("s:code", "document.activeElement.blur();", NULL));
}

/* The generator leaves two such comments in the place of a step that it could not work out. */
static gboolean
is_placeholder (const char *line)
{
  return line != NULL &&
         g_regex_match_simple ("^#\\s*(Error:|Manual implementation required)", line, 0, 0);
}

static void
find_base_url (CwCase *test)
{
  for (guint i = 0; i < test->blocks->len && test->base_url == NULL; i++) {
    g_auto (GStrv) origin =
        cw_import_match ("^https?://[^/?#$]+(?=/|$)",
                         cw_value_text (cw_block_get_value (test->blocks->pdata[i], "url")));

    test->base_url = origin != NULL ? g_strdup (origin[0]) : NULL;
  }
  /* Addresses on that site become paths, so that another base URL moves the whole test. */
  for (guint i = 0; i < test->blocks->len && test->base_url != NULL; i++) {
    const char *url = cw_value_text (cw_block_get_value (test->blocks->pdata[i], "url"));
    const char *path =
        url != NULL && g_str_has_prefix (url, test->base_url) ? url + strlen (test->base_url) : "?";

    if (*path == '\0' || (*path == '/' && path[1] != '/'))
      cw_block_set_value (test->blocks->pdata[i], "url", cw_value_new_text (*path ? path : "/"));
  }
}

static GStrv
split_lines (const char *text)
{
  GStrv lines = g_regex_split_simple ("\r\n|\r|\n", text, 0, 0);

  for (GStrv line = lines; *line != NULL; line++)
    g_strstrip (*line);
  return lines;
}

/* Prose may begin with “check” or “click” too, so a command counts only with its arguments. */
gboolean
cw_oxtest_recognize (const CwSource *source)
{
  g_auto (GStrv) lines = source->json == NULL ? split_lines (source->text) : NULL;

  for (GStrv line = lines; line != NULL && *line != NULL; line++)
    if (is_placeholder (*line) ||
        (g_regex_match_simple ("^\\w+($|\\s+\\w+=)", *line, 0, 0) && find_command (*line) != NULL))
      return TRUE;
  return FALSE;
}

gboolean
cw_oxtest_read (const CwSource *source, CwImport *import, GError **error)
{
  g_auto (CwBuilder) builder = cw_builder_open (import, source->name);
  g_auto (GStrv) lines = split_lines (source->text);

  for (guint i = 0; lines[i] != NULL; i++) {
    gboolean is_pair = is_placeholder (lines[i]) && is_placeholder (lines[i + 1]) &&
                       strstr (lines[i + 1], "Error:") == NULL;

    cw_builder_begin (&builder, g_strdup_printf (_ ("Line %u"), i + 1),
                      g_strconcat (lines[i], is_pair ? " " : NULL, lines[i + 1], NULL));
    if (is_placeholder (lines[i]))
      cw_builder_refuse (&builder, _ ("The file leaves this step to be written"));
    else if (*lines[i] == '#')
      cw_builder_note (&builder, lines[i] + strspn (lines[i], "# \t"));
    else if (*lines[i] != '\0')
      read_command (&builder, lines[i]);
    i += is_pair;
  }
  find_base_url (builder.test);
  return TRUE;
}
