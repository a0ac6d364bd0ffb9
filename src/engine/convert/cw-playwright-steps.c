/* Each kind of block as a statement. */

#include "config.h"

#include "convert/cw-playwright-private.h"

#include <glib/gi18n-lib.h>

#define MAX_DEPTH 64

typedef enum {
  GIVES_NOTHING,
  GIVES_RESULT,
  GIVES_OUTPUTS,
  GIVES_TAB,
} Gives;

/* <field> is a field's value, and <field:helper> its locator. <not> and <match> are how a check
 * compares, <+> and <=> the timeout as a further or an only argument, and <,> as a further member.
 */
/* clang-format off */
static const struct {
  const char *name;
  const char *code;
  Gives gives;
} kinds[] = {
  { "open_url", "page.goto(<url><+>)" },
  { "go_back", "page.goBack(<=>)" },
  { "go_forward", "page.goForward(<=>)" },
  { "reload", "page.reload(<=>)" },
  { "click_element", "click(<target:control><clicks>)" },
  { "hover_element", "<target:control>.hover(<=>)" },
  { "input_text", "<target:field>.fill(<value><+>)" },
  { "press_key", "press(<keyboard>, <key><+>)" },
  { "select_option", "<target:dropdown>.selectOption(<value><+>)" },
  { "set_checked", "<target:checkbox>.setChecked(<value><+>)" },
  { "drag_element", "<target:control>.dragTo(<to:thing><+>)" },
  { "scroll", "scroll(page, <scrolled>, <x>, <y>)" },
  { "upload_file", "upload(<target:FileField>, <path>)" },
  { "download_file", "download(<target:control><+>)", GIVES_OUTPUTS },
  { "switch_tab", "switchTab(page, <tab>)", GIVES_TAB },
  { "close_tab", "closeTab(page)", GIVES_TAB },
  { "answer_dialog", "dialogAnswered(<=>)" },
  { "set_viewport", "page.setViewportSize({ width: <width>, height: <height> })" },
  { "read_text", "textOf(<target:thing><+>)", GIVES_RESULT },
  { "read_value", "<target:Field>.inputValue(<=>)", GIVES_RESULT },
  { "read_attribute", "attributeOf(<target:Thing>, <name><+>)", GIVES_RESULT },
  { "count_elements", "<target:thing>.count()", GIVES_RESULT },
  { "take_screenshot", "test.info().attach(\"screenshot\", { body: await page.screenshot(), contentType: \"image/png\" })" },
  { "run_script", "runScript(page, <code>, <args>)", GIVES_RESULT },
  { "http_request", "send(page, <url>, { method: <method>, headers: <headers>, data: <body><,> })", GIVES_OUTPUTS },
  { "wait", "page.waitForTimeout(<duration>)" },
  { "check_text", "expect(<target:thing>)<not>.<text>, { useInnerText: true<,> })" },
  { "check_value", "expect(<target:Field>)<not>.toHaveValue(<match><+>)" },
  { "check_url", "expect(page)<not>.toHaveURL(<match><+>)" },
  { "check_title", "expect(page)<not>.toHaveTitle(<match><+>)" },
  { "check_attribute", "expect(<target:Thing>)<not>.toHaveAttribute(<name>, <match><+>)" },
  { "check_count", "expect(<target:thing>).toHaveCount(<expected><+>)" },
  { "check_visible", "expect(<target:thing>.first()).toBeVisible(<=>)" },
  { "check_hidden", "expect(<target:thing>).toHaveCount(0<+>)" },
  { "check_state", "expect(<state>(<=>)" },
  { "check_audio", "expectSound(<target:thing><+>)" },
  { "check_video", "expectVideo(<target:thing><+>)" },
};
/* clang-format on */

typedef struct {
  CwUnit *unit;
  CwBlock *block;
  const char *timeout;
  guint written; /* a bit for each field that the code has used */
} Step;

#define EXPECT_DIALOG                                                                              \
  "expectDialog(page, { accept: <accept>, value: <value>, expected: <expected> });\n"

/* 0 for a field that the catalogue does not have. */
static guint
get_bit (Step *self, const char *name)
{
  const CwBlockSpec *spec = cw_block_get_spec (self->block);

  for (guint i = 0; spec != NULL && spec->fields[i] != NULL; i++)
    if (g_str_equal (spec->fields[i]->name, name))
      return 1U << i;
  return 0;
}

static const char *
write_locator (Step *self, const char *name, const char *bare)
{
  self->written |= get_bit (self, name);
  return cw_unit_locator (self->unit, self->block, name, bare);
}

static const char *
write_target_or (Step *self, const char *bare, const char *otherwise)
{
  const CwField *target = cw_block_get_field (self->block, "target");

  self->written |= get_bit (self, "target");
  return target != NULL && g_strcmp0 (cw_value_text (target->value), "") != 0
             ? write_locator (self, "target", bare)
             : otherwise;
}

/* A choice that decides which code is written, and so cannot wait for the run. */
static const char *
get_choice (Step *self, const char *name)
{
  const CwFieldSpec *spec = cw_block_spec_find_field (cw_block_get_spec (self->block), name);
  const CwField *field = cw_block_get_field (self->block, name);
  const char *choice = field != NULL ? cw_value_text (field->value) : spec->fallback;

  self->written |= get_bit (self, name);
  if (choice != NULL && g_strv_contains (spec->choices, choice))
    return choice;
  cw_unit_lose (self->unit, cw_js_format (self->unit->js, _ ("Its “%s” is not written out"), name));
  return spec->choices[0];
}

static const char *
write_field (Step *self, const char *name)
{
  const char *code = cw_unit_field (self->unit, self->block, name);

  self->written |= get_bit (self, name);
  return code != NULL ? code : "undefined";
}

static const char *
write_match (Step *self)
{
  const char *match = get_choice (self, "match");
  const char *format = g_str_has_suffix (match, "equals") ? "%s"
                       : g_str_equal (match, "regex")     ? "matching(%s)"
                                                          : "containing(%s)";

  return cw_js_format (self->unit->js, format, write_field (self, "expected"));
}

static const char *
write_text_check (Step *self)
{
  const char *match = get_choice (self, "match");
  const char *expected = write_field (self, "expected");

  if (g_str_has_suffix (match, "contains") && *expected == '"' && expected[1] != '"')
    return cw_js_format (self->unit->js, "toContainText(%s", expected);
  return cw_js_format (self->unit->js, "toHaveText(%s", write_match (self));
}

static const char *
write_not (Step *self)
{
  return g_str_has_prefix (get_choice (self, "match"), "not_") ? ".not" : "";
}

static const char *
write_state (Step *self)
{
  static const char *const matchers[][2] = {
    { "enabled", "toBeEnabled" },   { "disabled", "toBeDisabled" },
    { "checked", "toBeChecked" },   { "unchecked", "not.toBeChecked" },
    { "editable", "toBeEditable" }, { "not_editable", "not.toBeEditable" },
  };
  const char *state = get_choice (self, "expected");
  const char *locator =
      write_locator (self, "target", g_str_has_suffix (state, "checked") ? "checkbox" : "control");

  for (guint i = 0; i < G_N_ELEMENTS (matchers); i++)
    if (g_str_equal (matchers[i][0], state))
      return cw_js_format (self->unit->js, "%s).%s", locator, matchers[i][1]);
  return cw_unit_lose (self->unit, _ ("Playwright has nothing like this block"));
}

static const char *
write_clicks (Step *self)
{
  const char *members[][3] = { { "button", write_field (self, "button"), "\"left\"" },
                               { "clickCount", write_field (self, "count"), "1" },
                               { "timeout", self->timeout, NULL } };
  g_autoptr (GString) options = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (g_strcmp0 (members[i][1], members[i][2]) != 0)
      g_string_append_printf (options, "%s%s: %s", options->len > 0 ? ", " : ", { ", members[i][0],
                              members[i][1]);
  return cw_js_format (self->unit->js, "%s%s", options->str, options->len > 0 ? " }" : "");
}

static const char *
write_keyboard (Step *self)
{
  return write_target_or (self, "control", "page.keyboard");
}

static const char *
write_scrolled (Step *self)
{
  return write_target_or (self, "thing", "null");
}

/* From the exported file's folder, so that the two can move together. */
static const char *
write_path (Step *self)
{
  g_autoptr (GFile) home = self->unit->file != NULL ? g_file_get_parent (self->unit->file) : NULL;
  g_autoptr (GFile) from =
      self->unit->spec->folder != NULL ? g_object_ref (self->unit->spec->folder) : NULL;
  g_autoptr (GString) path = g_string_new (NULL);
  g_autofree char *rest = NULL;

  while (home != NULL && from != NULL && !g_file_equal (home, from) &&
         (rest = g_file_get_relative_path (from, home)) == NULL) {
    g_autoptr (GFile) child = from;

    from = g_file_get_parent (child);
    g_string_append (path, "../");
  }
  g_string_append (path, rest != NULL ? rest : "");
  return cw_js_format (self->unit->js, "%s, %s", cw_js_string (self->unit->js, path->str),
                       write_field (self, "file"));
}

static const char *
write_hole (Step *self, const char *hole)
{
  static const struct {
    const char *name;
    const char *(*write) (Step *self);
  } specials[] = { { "match", write_match },       { "text", write_text_check },
                   { "not", write_not },           { "state", write_state },
                   { "clicks", write_clicks },     { "keyboard", write_keyboard },
                   { "scrolled", write_scrolled }, { "path", write_path } };
  g_auto (GStrv) parts = g_strsplit (hole, ":", 2);
  const char *timeout = g_strcmp0 (self->timeout, "timeout") == 0
                            ? "timeout"
                            : cw_js_format (self->unit->js, "timeout: %s",
                                            self->timeout != NULL ? self->timeout : "");

  if (g_ascii_ispunct (*hole))
    return self->timeout == NULL ? ""
                                 : cw_js_format (self->unit->js,
                                                 *hole == '+'   ? ", { %s }"
                                                 : *hole == '=' ? "{ %s }"
                                                                : ", %s",
                                                 timeout);
  for (guint i = 0; i < G_N_ELEMENTS (specials); i++)
    if (g_str_equal (specials[i].name, hole))
      return specials[i].write (self);
  return parts[1] != NULL ? write_locator (self, parts[0], parts[1]) : write_field (self, hole);
}

static const char *
fill (Step *self, const char *code)
{
  g_auto (GStrv) parts = g_strsplit_set (code, "<>", -1);
  GString *filled = g_string_new (NULL);

  for (guint i = 0; parts[i] != NULL; i++)
    g_string_append (filled, i % 2 == 0 ? parts[i] : write_hole (self, parts[i]));
  return cw_js_keep (self->unit->js, g_string_free (filled, FALSE));
}

const char *
cw_unit_expect_dialog (CwUnit *self, CwBlock *block)
{
  return fill (&(Step){ self, block }, EXPECT_DIALOG);
}

const char *
cw_unit_condition (CwUnit *self, CwBlock *block)
{
  return fill (&(Step){ self, block }, "holds(<left>, <operator>, <right>)");
}

static gboolean
is_dialog (CwBlock *block)
{
  return g_strcmp0 (block->name, "answer_dialog") == 0 && !block->disabled;
}

/* Some of a map's steps. */
static const char *
write_steps (CwUnit *self, GPtrArray *steps, const char *timeout)
{
  GString *code;

  if (self->depth >= MAX_DEPTH)
    return cw_unit_lose (self, _ ("The map’s steps call themselves"));
  self->spec->n_map_steps = MIN (self->spec->n_map_steps + steps->len, CW_MAX_STEPS + 1);
  if (self->spec->n_map_steps > CW_MAX_STEPS)
    return cw_unit_lose (
        self, cw_js_format (self->js, _ ("The map’s steps come to more than %d"), CW_MAX_STEPS));
  code = g_string_new (NULL);
  self->depth++;
  for (guint i = 0; i < steps->len && self->loss == NULL; i++) {
    if (i + 1 < steps->len && is_dialog (steps->pdata[i + 1]))
      g_string_append (code, cw_unit_expect_dialog (self, steps->pdata[i + 1]));
    if (!((CwBlock *) steps->pdata[i])->disabled)
      g_string_append (code, cw_unit_step (self, steps->pdata[i], timeout));
  }
  self->depth--;
  return cw_js_defer (self->js, cw_js_keep (self->js, g_string_free (code, FALSE)));
}

static const char *
write_screens (CwUnit *self)
{
  g_autoptr (GString) screens = g_string_new (NULL);

  for (guint i = 0; i < self->map->screens->len; i++) {
    CwScreen *screen = self->map->screens->pdata[i];
    g_autoptr (CwValue) url = screen->url != NULL ? cw_value_new_text (screen->url) : NULL;
    const char *head =
        cw_js_format (self->js, "[%s]: { url: %s", cw_js_string (self->js, screen->name),
                      cw_unit_value (self, url));

    if (screen->verifications->len > 0)
      head = cw_js_block (self->js, cw_js_format (self->js, "%s, async check(page, timeout)", head),
                          write_steps (self, screen->verifications, "timeout"));
    g_string_append_printf (screens, "%s },\n", head);
  }
  return cw_js_block (self->js, "screens:", screens->str);
}

static const char *
write_transitions (CwUnit *self)
{
  g_autoptr (GString) ways = g_string_new ("ways: [\n");

  for (guint i = 0; i < self->map->transitions->len; i++) {
    CwTransition *way = self->map->transitions->pdata[i];
    GPtrArray *tries[] = { way->actions, way->retry_actions };

    g_string_append_printf (ways, "  [%s, %s", cw_js_string (self->js, way->source->name),
                            cw_js_string (self->js, way->target->name));
    for (guint j = 0; j < (way->retry_actions->len > 0 ? 2 : 1); j++)
      g_string_append_printf (
          ways, ", async (page) => { %s}",
          g_strdelimit ((char *) cw_js_expand (self->js, write_steps (self, tries[j], NULL)), "\n",
                        ' '));
    g_string_append (ways, "],\n");
  }
  return cw_js_format (self->js, "%s]", ways->str);
}

/* It stands with the test's values if it reads any, and otherwise out of the way. */
static const char *
declare_map (CwUnit *self)
{
  guint reads = self->reads;
  const char *body, *name;

  if (self->map == NULL || self->map->entry == NULL)
    return cw_unit_lose (self, _ ("The test has no map"));
  if (self->map_name != NULL)
    return self->map_name;
  body = cw_js_format (self->js, "entry: %s,\n%s,\n%s,\n",
                       cw_js_string (self->js, self->map->entry->name), write_screens (self),
                       write_transitions (self));
  name = cw_js_make_name (self->js, self->map->name != NULL ? self->map->name : "map", self->names);
  if (self->loss != NULL)
    return name;
  g_string_append_printf (
      self->reads > reads ? self->declarations : self->spec->declarations, "\n%s;\n",
      cw_js_block (self->js, cw_js_format (self->js, "const %s =", name), body));
  return self->map_name = name;
}

/* A field that the code has no place for must not go missing unseen. */
static void
check_fields (Step *step)
{
  for (guint i = 0; i < step->block->fields->len; i++) {
    const char *name = g_array_index (step->block->fields, CwField, i).name;

    if ((get_bit (step, name) & step->written) == 0 && !g_str_equal (name, "timeout") &&
        !g_str_equal (name, "fallbacks"))
      cw_unit_lose (step->unit, cw_js_format (step->unit->js,
                                              _ ("Playwright has nothing like its “%s”"), name));
  }
}

/* An expression that does the step. */
static const char *
write_call (Step *step, Gives *gives)
{
  CwUnit *self = step->unit;
  CwBlock *block = step->block;
  CwNamedStep *named =
      block->name != NULL ? cw_map_get_named_step (self->map, block->type, block->name) : NULL;

  *gives = block->type == CW_NODE_RUN_TEST || block->type == CW_NODE_NAVIGATION ? GIVES_OUTPUTS
                                                                                : GIVES_NOTHING;
  if (block->unresolved != NULL)
    return cw_unit_lose (self, _ ("It is unresolved"));
  if (block->type == CW_NODE_RUN_TEST)
    return cw_unit_call (self, block);
  if (block->type == CW_NODE_NAVIGATION)
    return cw_js_format (self->js, "goTo(page, %s, %s%s)", declare_map (self),
                         cw_js_string (self->js, block->name), write_hole (step, "+"));
  if (block->type == CW_NODE_CONDITION)
    return fill (step, "expectThat(<left>, <operator>, <right>)");
  self->spec->listens |= g_strcmp0 (block->name, "check_audio") == 0;
  for (guint i = 0; cw_block_get_spec (block) != NULL && i < G_N_ELEMENTS (kinds); i++) {
    if (g_strcmp0 (kinds[i].name, block->name) == 0) {
      gboolean may_open = self->has_tabs && g_str_equal (block->name, "click_element");
      const char *code = fill (step, kinds[i].code);

      /* Its fields are used before the step that opens the dialog. */
      if (g_str_equal (block->name, "answer_dialog"))
        fill (step, EXPECT_DIALOG);
      check_fields (step);
      *gives = may_open ? GIVES_TAB : kinds[i].gives;
      return cw_js_format (self->js, may_open ? "followTab(page, () => %s)" : "%s", code);
    }
  }
  if (named == NULL)
    return cw_unit_lose (self, _ ("Playwright has nothing like this block"));
  return cw_js_format (self->js, "%s)",
                       cw_js_block (self->js,
                                    cw_js_format (self->js, "test.step(%s, async () =>",
                                                  cw_js_string (self->js, named->name)),
                                    write_steps (self, named->steps, step->timeout)));
}

const char *
cw_unit_step (CwUnit *self, CwBlock *block, const char *timeout)
{
  Step step = { self, block,
                cw_block_get_field (block, "timeout") != NULL
                    ? cw_unit_field (self, block, "timeout")
                    : timeout };
  const char *variable = g_hash_table_lookup (self->variables, block);
  Gives gives;
  const char *call = write_call (&step, &gives);

  if (variable == NULL)
    return cw_js_format (self->js, "%sawait %s;\n", gives == GIVES_TAB ? "page = " : "", call);
  if (gives == GIVES_RESULT || gives == GIVES_OUTPUTS)
    return cw_js_format (self->js,
                         gives == GIVES_RESULT ? "%s = done({ result: await %s });\n"
                                               : "%s = done(await %s);\n",
                         variable, call);
  return cw_js_format (self->js, "%sawait %s;\n%s = done();\n", gives == GIVES_TAB ? "page = " : "",
                       call, variable);
}

gboolean
cw_block_opens_no_page (CwBlock *block)
{
  static const char *const free_kinds[] = { "open_url", "set_viewport",  "http_request",
                                            "wait",     "answer_dialog", NULL };

  return (block->type != CW_NODE_ACTION && block->type != CW_NODE_VERIFICATION) ||
         block->name == NULL || g_strv_contains (free_kinds, block->name);
}
