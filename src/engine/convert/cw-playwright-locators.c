/* Locators as Playwright's. The parser sees a number in the place of each value, so that what a
 * value holds can never become syntax. */

#include "config.h"

#include "convert/cw-playwright-private.h"

#include "device/cw-locator.h"
#include "model/cw-record.h"

#include <glib/gi18n-lib.h>

#define FIRST_STAND_IN 1000000

typedef struct {
  CwUnit *unit;
  GPtrArray *pieces; /* as from cw_unit_split() */
} Writing;

/* @escape is a helper for the values, or NULL. */
static const char *
join (Writing *self, CwValue *part, const char *prefix, const char *escape)
{
  CwValue *pieces = cw_value_get (part, "pieces");
  g_autoptr (GPtrArray) joined = g_ptr_array_new ();
  CwJs *js = self->unit->js;

  for (guint i = 0; i < cw_value_length (pieces); i++) {
    const char *piece = cw_value_text (cw_value_at (pieces, i));

    if (i % 2 == 1) {
      piece = self->pieces->pdata[g_ascii_strtoll (piece, NULL, 10) - FIRST_STAND_IN];
      piece = escape != NULL ? cw_js_format (js, "%s(%s)", escape, piece) : piece;
    }
    g_ptr_array_add (joined, (char *) cw_js_format (js, "%s%s", i == 0 ? prefix : "", piece));
  }
  return cw_js_template (js, joined);
}

static const char *
write_words (Writing *self, CwValue *part)
{
  if (!cw_text_is (part, "form", "pattern"))
    return join (self, part, "", NULL);
  return cw_js_format (self->unit->js, "new RegExp(%s, %s)", join (self, part, "", "literally"),
                       cw_js_string (self->unit->js, cw_text_at (part, "flags")));
}

static const char *
write_role (Writing *self, const char *scope, CwValue *part)
{
  CwValue *attributes = cw_value_get (part, "attributes");
  g_autoptr (GString) options = g_string_new (NULL);
  CwJs *js = self->unit->js;

  for (guint i = 0; i < cw_value_length (attributes); i++) {
    const char *key = cw_value_key_at (attributes, i);
    CwValue *words = cw_value_at (attributes, i);
    const char *helper = g_str_equal (key, "level")              ? "asNumber"
                         : !g_str_equal (key, "name")            ? "asBoolean"
                         : cw_text_is (words, "form", "pattern") ? NULL
                                                                 : "wholly";

    g_string_append_printf (options, "%s%s: %s", i > 0 ? ", " : ", { ", key,
                            helper != NULL
                                ? cw_js_format (js, "%s(%s)", helper, write_words (self, words))
                                : write_words (self, words));
  }
  return cw_js_format (js, "%s.getByRole(%s%s%s)", scope,
                       cw_js_string (js, cw_text_at (part, "role")), options->str,
                       options->len > 0 ? " }" : "");
}

static const char *
write_by_text (Writing *self, const char *scope, CwValue *part)
{
  const char *engine = cw_text_at (part, "engine");
  const char *method = *engine == 't'   ? "getByText"
                       : *engine == 'l' ? "getByLabel"
                                        : "getByPlaceholder";
  CwJs *js = self->unit->js;

  if (cw_text_at (part, "form") == NULL)
    return cw_js_format (js, "wholeFirst(%s, \"%s\", %s)", scope, method, write_words (self, part));
  if (cw_text_is (part, "form", "quoted") && strchr (cw_text_at (part, "flags"), 'i') != NULL)
    return cw_js_format (js, "%s.%s(wholly(%s))", scope, method, write_words (self, part));
  return cw_js_format (js, "%s.%s(%s%s)", scope, method, write_words (self, part),
                       cw_text_is (part, "form", "quoted") ? ", { exact: true }" : "");
}

static const char *
write_part (Writing *self, const char *scope, CwValue *part, const char *bare)
{
  int index = (int) cw_value_get_number (part, "index");
  CwJs *js = self->unit->js;

  if (cw_text_is (part, "engine", "nth") && index >= FIRST_STAND_IN &&
      index < FIRST_STAND_IN + (int) self->pieces->len)
    return cw_js_format (js, "%s.nth(asNumber(%s))", scope,
                         (char *) self->pieces->pdata[index - FIRST_STAND_IN]);
  if (cw_text_is (part, "engine", "nth"))
    return cw_js_format (js, "%s.nth(%d)", scope, index);
  if (cw_text_is (part, "engine", "css"))
    return cw_js_format (js, "%s.locator(%s)", scope, join (self, part, "css=", "inCss"));
  if (cw_text_is (part, "engine", "xpath"))
    return cw_js_format (js, "%s.locator(%s)", scope, join (self, part, "xpath=", "inXpath"));
  if (cw_text_is (part, "engine", "testid"))
    return cw_js_format (js, "%s.getByTestId(%s)", scope, write_words (self, part));
  if (cw_text_is (part, "engine", "role"))
    return write_role (self, scope, part);
  if (cw_text_is (part, "engine", "name"))
    return cw_js_format (js, "%s(%s, %s)", bare, scope, write_words (self, part));
  return write_by_text (self, scope, part);
}

static gboolean
is_frame (CwValue *part)
{
  return cw_text_is (part, "engine", "css") &&
         g_regex_match_simple ("(^|[\\s>])i?frame(?![\\w-])(\\[[^]]*\\]|[^\\s>])*\\s*$",
                               cw_text_at (part, "pieces.0"), 0, 0);
}

/* Roles and our helpers find only what is visible by themselves. */
static gboolean
finds_hidden (CwValue *part)
{
  return cw_text_is (part, "engine", "css") || cw_text_is (part, "engine", "xpath") ||
         cw_text_is (part, "engine", "testid") ||
         (cw_text_at (part, "form") != NULL && !cw_text_is (part, "engine", "name"));
}

static const char *
write_chain (CwUnit *unit, GPtrArray *pieces, const char *bare)
{
  g_autoptr (CwValue) stand_ins = cw_value_new_list ();
  g_autoptr (CwLocator) locator = NULL;
  g_autoptr (GError) error = NULL;
  gboolean takes_hidden = g_ascii_isupper (*bare);
  const char *helper = cw_js_format (unit->js, "%c%s", g_ascii_tolower (*bare), bare + 1);
  const char *code = "page";
  CwValue *chain;
  guint last;

  for (guint i = 0; i < pieces->len; i++)
    cw_value_append (stand_ins, i % 2 == 0 ? cw_value_new_text (pieces->pdata[i])
                                           : cw_value_new_int (FIRST_STAND_IN + i));
  locator = cw_locator_parse_pieces (stand_ins, &error);
  if (locator == NULL)
    return cw_unit_lose (unit, error->message);
  chain = cw_locator_get_chain (locator);
  last = cw_value_length (chain) - 1;
  for (guint i = 0; i <= last; i++) {
    CwValue *part = cw_value_at (chain, i);
    gboolean is_counted = cw_text_is (cw_value_at (chain, i + 1), "engine", "nth");
    gboolean is_subject = i == last || (i + 1 == last && is_counted);
    CwValue *counted = cw_text_is (part, "engine", "nth") ? cw_value_at (chain, i - 1) : part;

    code = write_part (&(Writing){ unit, pieces }, code, part, is_subject ? helper : "thing");
    if (i < last && !is_counted && is_frame (counted))
      code = cw_js_format (unit->js, "%s.contentFrame().locator(\":root\")", code);
    else if (i == last && !takes_hidden && finds_hidden (counted))
      code = cw_js_format (unit->js, "%s.filter({ visible: true })", code);
  }
  return code;
}

static const char *
write_text (CwUnit *self, const char *text, const char *bare)
{
  g_autoptr (GPtrArray) pieces = cw_unit_split (self, text != NULL ? text : "");

  return write_chain (self, pieces, bare);
}

const char *
cw_unit_locator (CwUnit *self, CwBlock *block, const char *name, const char *bare)
{
  const CwField *field = cw_block_get_field (block, name);
  const CwField *spares =
      g_str_equal (name, "target") ? cw_block_get_field (block, "fallbacks") : NULL;
  g_autoptr (CwValue) fallbacks = spares != NULL && spares->value != NULL
                                      ? cw_data_type_convert (CW_DATA_JSON, spares->value, NULL)
                                      : NULL;
  g_autoptr (GPtrArray) linked = g_ptr_array_new ();
  g_autoptr (GString) others = g_string_new (NULL);
  g_autofree char *written =
      field != NULL && field->value != NULL ? cw_value_to_text (field->value) : NULL;
  const char *code;

  if (field != NULL && field->link.source != NULL) {
    g_ptr_array_add (linked, (char *) "");
    g_ptr_array_add (linked, (char *) cw_unit_link (self, &field->link, CW_DATA_STRING));
  } else if (written == NULL || *written == '\0') {
    return "page.locator(\"body\")";
  }
  code = linked->len > 0 ? write_chain (self, linked, bare) : write_text (self, written, bare);
  if (spares != NULL && cw_value_kind (fallbacks) != CW_VALUE_LIST)
    return cw_unit_lose (self, _ ("Its fallbacks are not a plain list"));
  for (guint i = 0; i < cw_value_length (fallbacks); i++)
    g_string_append_printf (others, ", %s",
                            write_text (self, cw_value_text (cw_value_at (fallbacks, i)), bare));
  return others->len > 0 ? cw_js_format (self->js, "prefer(page, %s%s)", code, others->str) : code;
}
