/* Names screens after the words that people see. */

#include "crawl/cw-address.h"
#include "crawl/cw-site.h"

#include <string.h>

#define MAX_WORDS 6

/* In lower case, with one space between the words, and no hint at a key such as “[e]”. NULL if
 * there are none, or too many for a name. */
static char *
dup_words (const char *text)
{
  g_autofree char *lower = g_utf8_strdown (text != NULL ? text : "", -1);
  g_auto (GStrv) pieces = g_regex_split_simple ("\\[.\\]$|[^\\p{L}\\p{M}\\p{N}]", lower, 0, 0);
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; pieces[i] != NULL; i++)
    if (*pieces[i] != '\0')
      g_ptr_array_add (words, pieces[i]);
  if (words->len == 0 || words->len > MAX_WORDS || !g_regex_match_simple ("\\p{L}", lower, 0, 0))
    return NULL;
  return g_strjoinv (" ", (GStrv) words->pdata);
}

static void
offer (GPtrArray *phrases, const char *text)
{
  char *phrase = dup_words (text);

  if (phrase != NULL && !g_ptr_array_find_with_equal_func (phrases, phrase, g_str_equal, NULL))
    g_ptr_array_add (phrases, phrase);
  else
    g_free (phrase);
}

static const char *
get_shared (CwSiteScreen *screen, const char *key)
{
  for (guint i = 1; i < screen->surveys->len; i++)
    if (!g_str_equal (cw_value_get_text (screen->surveys->pdata[i], key),
                      cw_site_screen_get_text (screen, key)))
      return NULL;
  return cw_site_screen_get_text (screen, key);
}

/* What the screen might be called, the best first. */
static GPtrArray *
list_phrases (CwSiteScreen *screen)
{
  GPtrArray *phrases = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *word = cw_address_dup_last_word (screen->addresses->pdata[0],
                                                    screen->is_template ? screen->addresses : NULL);
  const char *label = screen->labels_differ ? NULL : cw_value_get_text (screen->link, "label");
  const char *heading = get_shared (screen, "heading");
  const char *title = get_shared (screen, "title");
  g_auto (GStrv) title_parts =
      g_regex_split_simple (" [-|·–—:»\\[]+", title != NULL ? title : "", 0, 0);

  if (screen->parent == NULL)
    offer (phrases, "home");
  /* A link in the text may say no more than “here” or “next”. */
  if (cw_value_get_boolean (screen->link, "inMenu"))
    offer (phrases, label);
  /* A number in a heading is often today’s date or count. */
  if (heading != NULL && strpbrk (heading, "0123456789") == NULL)
    offer (phrases, heading);
  offer (phrases, word);
  offer (phrases, label);
  if (phrases->len == 0)
    offer (phrases, title_parts[0]);
  if (phrases->len == 0)
    offer (phrases, "page");
  return phrases;
}

/* Adds the phrase to @taken. */
static char *
choose_name (GPtrArray *phrases, GHashTable *taken)
{
  for (guint i = 0;; i++) {
    g_autofree char *phrase =
        i < phrases->len
            ? g_strdup (phrases->pdata[i])
            : g_strdup_printf ("%s %u", (char *) phrases->pdata[0], i - phrases->len + 2);

    if (g_hash_table_add (taken, g_strdup (phrase)))
      return g_strdelimit (g_steal_pointer (&phrase), " ", '_');
  }
}

static gboolean
is_offered_elsewhere (GPtrArray *all, guint own, const char *phrase)
{
  for (guint i = 0; i < all->len; i++)
    if (i != own && g_ptr_array_find_with_equal_func (all->pdata[i], phrase, g_str_equal, NULL))
      return TRUE;
  return FALSE;
}

CwValue *
cw_site_name_screens (CwSite *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  CwValue *nodes = cw_value_new_list ();

  for (guint i = 0; i < self->screens->len; i++) {
    CwValue *node = cw_value_new_object ();
    g_autofree char *name = NULL;

    g_ptr_array_add (all, list_phrases (self->screens->pdata[i]));
    name = choose_name (all->pdata[i], taken);
    cw_value_set_text (node, "name", name);
    cw_value_append (nodes, node);
  }
  for (guint i = 0; i < all->len; i++) {
    g_autoptr (CwValue) aliases = cw_value_new_list ();
    GPtrArray *phrases = all->pdata[i];

    for (guint j = 0; j < phrases->len; j++)
      if (!g_hash_table_contains (taken, phrases->pdata[j]) &&
          !is_offered_elsewhere (all, i, phrases->pdata[j]))
        cw_value_append (aliases, cw_value_new_text (phrases->pdata[j]));
    if (cw_value_length (aliases) > 0)
      cw_value_set (cw_value_at (nodes, i), "aliases", g_steal_pointer (&aliases));
  }
  return nodes;
}
