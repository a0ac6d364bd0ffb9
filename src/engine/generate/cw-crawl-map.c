#include "generate/cw-crawl-map.h"

#include "generate/cw-names.h"
#include "model/cw-case.h"
#include "model/cw-template.h"

/* Two pages that look alike are a coincidence, unless their addresses differ only in an id. */
#define PAGES_IN_A_TEMPLATE 3
#define MAX_ALIAS_LENGTH 40
#define ID "(?<=[/=])(\\d+|[0-9a-f-]{16,})(?=[/&?#]|$)"
#define VALUE "[^/&?#]*"

typedef struct _Page Page;
struct _Page {
  CwValue *survey;
  const char *path;
  char *family; /* a pattern for the addresses that could share its template */
  gboolean has_id;
  Page *screen; /* the first page of its template, or itself */
  gboolean folded;
  char *name;
};

struct _CwCrawlMap {
  GPtrArray *pages;
  GHashTable *by_path; /* redirects too */
};

static void
page_free (gpointer data)
{
  Page *page = data;

  cw_value_unref (page->survey);
  g_free (page->family);
  g_free (page->name);
  g_free (page);
}

CwCrawlMap *
cw_crawl_map_new (void)
{
  CwCrawlMap *self = g_new0 (CwCrawlMap, 1);

  self->pages = g_ptr_array_new_with_free_func (page_free);
  self->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
cw_crawl_map_free (CwCrawlMap *self)
{
  g_ptr_array_unref (self->pages);
  g_hash_table_unref (self->by_path);
  g_free (self);
}

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, replacement, 0, NULL);
}

/* @path with a newline for each part that varies: its ids, or else its query's values, or else its
 * last segment. The pages at the top of a site, such as /about and /contact, have no such part. */
static char *
find_family (const char *path)
{
  if (g_regex_match_simple (ID, path, G_REGEX_CASELESS, 0))
    return replace (path, ID, "\n");
  return replace (path, strchr (path, '=') != NULL ? "(?<==)[^&#]*" : "(?<=[^/#!]/)[^/?#]+(?=/?$)",
                  "\n");
}

gboolean
cw_crawl_map_add (CwCrawlMap *self, const char *path, CwValue *survey)
{
  const char *own_path = cw_value_get_text (survey, "path");
  Page *page = g_hash_table_lookup (self->by_path, own_path);
  gboolean is_new = page == NULL;

  if (is_new) {
    page = g_memdup2 (&(Page){ cw_value_ref (survey), own_path, find_family (own_path),
                               g_regex_match_simple (ID, own_path, G_REGEX_CASELESS, 0) },
                      sizeof *page);
    g_ptr_array_add (self->pages, page);
    g_hash_table_replace (self->by_path, g_strdup (own_path), page);
  }
  g_hash_table_replace (self->by_path, g_strdup (path), page);
  return is_new;
}

/* The pages of @family that have the shape of @like, or any shape if that is NULL. */
static GPtrArray *
list_kin (CwCrawlMap *self, const char *family, const Page *like)
{
  GPtrArray *kin = g_ptr_array_new ();

  for (guint i = 0; i < self->pages->len; i++) {
    Page *page = self->pages->pdata[i];

    if (g_str_equal (page->family, family) &&
        (like == NULL || cw_value_equal (cw_value_get (page->survey, "shape"),
                                         cw_value_get (like->survey, "shape"))))
      g_ptr_array_add (kin, page);
  }
  return kin;
}

static Page *
predict (CwCrawlMap *self, const char *path)
{
  g_autofree char *family = find_family (path);
  g_autoptr (GPtrArray) kin = list_kin (self, family, NULL);
  g_autoptr (GPtrArray) alike =
      kin->len >= PAGES_IN_A_TEMPLATE ? list_kin (self, family, kin->pdata[0]) : NULL;

  return alike != NULL && (alike->len == kin->len || ((Page *) kin->pdata[0])->has_id)
             ? kin->pdata[0]
             : NULL;
}

gboolean
cw_crawl_map_predicts (CwCrawlMap *self, const char *path)
{
  return predict (self, path) != NULL;
}

static void
fold (CwCrawlMap *self, Page *page)
{
  g_autoptr (GPtrArray) kin = list_kin (self, page->family, page->has_id ? NULL : page);

  page->folded = kin->len >= (page->has_id ? 2 : PAGES_IN_A_TEMPLATE);
  page->screen = page->folded ? kin->pdata[0] : page;
}

/* The last part of the address that is not taken: “coffee”, or failing that “kitchen_coffee”. */
static char *
make_name (const Page *page, GHashTable *taken)
{
  g_autofree char *fixed = replace (page->folded ? page->family : page->path,
                                    "[\\w-]+=|(index)?\\.(html?|php|aspx?|jsp)", "");
  g_autofree char *unescaped = g_uri_unescape_string (fixed, NULL);
  g_autofree char *lower = g_utf8_strdown (
      unescaped != NULL && g_utf8_validate (unescaped, -1, NULL) ? unescaped : fixed, -1);
  g_auto (GStrv) parts = g_regex_split_simple ("[/?&#!\\n]+", lower, 0, 0);
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = g_strv_length (parts);
       i-- > 0 && (name->len == 0 || g_ascii_isdigit (*name->str) ||
                   g_hash_table_contains (taken, name->str));) {
    g_autofree char *trimmed = replace (parts[i], "^[\\W_]+|[\\W_]+$", "");
    g_autofree char *word = replace (trimmed, "\\W+", "_");

    if (*word != '\0')
      g_string_prepend (g_string_prepend (name, name->len > 0 ? "_" : ""), word);
  }
  if (name->len == 0)
    g_string_assign (name, "home");
  if (page->folded && g_hash_table_contains (taken, name->str))
    g_string_append (name, "_item");
  for (gsize n = 2, length = name->len; g_hash_table_contains (taken, name->str); n++)
    g_string_append_printf (g_string_truncate (name, length), "_%" G_GSIZE_FORMAT, n);
  return g_strdup (name->str);
}

static CwValue *
new_step (const char *key, const char *name, const char *field, const char *text)
{
  g_autofree char *escaped = cw_template_escape (text);
  CwValue *step = cw_value_new_object ();

  cw_value_set_text (step, key, name);
  cw_value_set_text (step, field, escaped);
  return step;
}

static CwValue *
list_checks (const Page *page)
{
  const char *heading = cw_value_get_text (page->survey, "heading");
  g_autofree char *escaped = g_regex_escape_string (page->folded ? page->family : page->path, -1);
  g_autoptr (GString) pattern = g_string_new (escaped);
  CwValue *checks = cw_value_new_list ();

  g_string_replace (pattern, "\n", VALUE, 0);
  g_string_prepend (pattern, "//[^/]+");
  g_string_append (pattern, strpbrk (page->path, "?#") != NULL ? "([&#].*)?$" : "([?#].*)?$");
  cw_value_append (checks, new_step ("verification_type", "check_url", "expected", pattern->str));
  cw_value_set_text (cw_value_at (checks, 0), "match", "regex");
  if (!page->folded && heading != NULL && *heading != '\0') {
    cw_value_append (checks, new_step ("verification_type", "check_text", "expected", heading));
    cw_value_set_text (cw_value_at (checks, 1), "target", "css=h1");
  }
  return checks;
}

static CwValue *
screen_to_value (const Page *page)
{
  const char *heading = page->folded ? NULL : cw_value_get_text (page->survey, "heading");
  CwValue *screen = cw_value_new_object ();

  cw_value_set_text (screen, "name", page->name);
  if (heading != NULL && *heading != '\0' && strlen (heading) <= MAX_ALIAS_LENGTH &&
      !cw_phrase_is_in (heading, page->name))
    cw_value_set (screen, "aliases", cw_value_new_strv ((const char *[]){ heading, NULL }));
  cw_value_set_text (screen, "url", page->path);
  cw_value_set (screen, "verifications", list_checks (page));
  return screen;
}

/* One edge to each screen. A link to the very page that stands for a template comes first, since
 * the edges that leave that screen are its links. */
static void
add_edges (CwCrawlMap *self, const Page *source, CwValue *edges)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  CwValue *links = cw_value_get (source->survey, "links");

  for (guint i = 0; i < 2 * cw_value_length (links); i++) {
    CwValue *link = cw_value_at (links, i % cw_value_length (links));
    const char *path = cw_value_get_text (link, "path"),
               *locator = cw_value_get_text (link, "target");
    Page *known = path != NULL ? g_hash_table_lookup (self->by_path, path) : NULL;
    Page *target =
        known != NULL || path == NULL || i < cw_value_length (links) ? known : predict (self, path);
    CwValue *edge;

    if (target == NULL || locator == NULL || target->screen == source ||
        (i < cw_value_length (links) && target != target->screen) ||
        !g_hash_table_add (reached, target->screen))
      continue;
    edge = cw_value_new_object ();
    cw_value_set_text (edge, "source", source->name);
    cw_value_set_text (edge, "target", target->screen->name);
    cw_value_set (edge, "actions", cw_value_new_list ());
    cw_value_append (cw_value_get (edge, "actions"),
                     new_step ("command", "click_element", "target", locator));
    cw_value_append (edges, edge);
  }
}

CwValue *
cw_crawl_map_to_value (CwCrawlMap *self, const char *name)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  CwValue *map = cw_value_new_object (), *screens = cw_value_new_list (),
          *edges = cw_value_new_list ();
  Page **pages = (Page **) self->pages->pdata;

  for (guint i = 0; i < self->pages->len; i++) {
    fold (self, pages[i]);
    if (pages[i]->screen != pages[i])
      continue;
    pages[i]->name = make_name (pages[i], taken);
    g_hash_table_add (taken, pages[i]->name);
    cw_value_append (screens, screen_to_value (pages[i]));
  }
  for (guint i = 0; i < self->pages->len; i++)
    if (pages[i]->screen == pages[i])
      add_edges (self, pages[i], edges);

  cw_value_set_int (map, "format", CW_FORMAT);
  cw_value_set_text (map, "name", name);
  cw_value_set_text (map, "base_url", cw_value_get_text (pages[0]->survey, "origin"));
  cw_value_set_text (map, "entry", pages[0]->name);
  cw_value_set (map, "nodes", screens);
  cw_value_set (map, "edges", edges);
  return map;
}
