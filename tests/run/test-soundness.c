/* What must keep steps from being reused, or undo a jump. */

#include "cw-test-reuse.h"

/* No page but the cart shows what is in it, so comparing pages cannot be what saves these tests. */
#define ADD "open /, click Shop, click Add, click Thanks"
#define TO_END "open /, click Shop, click Thanks"
#define THANKS "<a href=/thanks>Thanks</a>"

typedef struct {
  const char *name;
  const char *add;    /* the shop page's control */
  const char *second; /* how the second of two runs goes */
} Effect;

static const Effect effects[] = {
  { "post", "<form method=post action=/add><button>Add</button></form>", "rrpp" },
  { "redirect", "<a href=/add>Add</a>", "rrpp" },
  { "fetch", "<button onclick='fetch(`/tv`, {method: `PUT`})'>Add</button>", "rrpp" },
  { "beacon", "<button onclick='navigator.sendBeacon(`/tv`)'>Add</button>", "rrpp" },
  { "local-storage", "<button onclick='localStorage.cart = 1'>Add</button>", "rrpp" },
  { "session-storage", "<button onclick='sessionStorage.cart = 1'>Add</button>", "rrpp" },
  { "cookie", "<button onclick='document.cookie = `cart=1`'>Add</button>", "rrpp" },
  /* These are recorded, and the jump is undone. */
  { "stored-by-link", "<a href=/shop?again onclick='localStorage.cart = 1'>Add</a>", "pppp" },
  { "window-name", "<a href=/shop?again onclick='window.name = 1'>Add</a>", "pppp" },
  /* And these have no effect that lasts. */
  { "menu", "<button onclick='this.after(`Open`)'>Add</button>", "rrrr" },
  { "foreign-beacon",
    "<button onclick='navigator.sendBeacon(`//localhost:${location.port}/tv`)'>Add</button>",
    "rrrr" },
};

static void
add_to_cart (SoupServerMessage *message, gpointer added)
{
  g_atomic_int_inc ((int *) added);
  soup_server_message_set_redirect (message, SOUP_STATUS_SEE_OTHER, "/shop?added");
}

static void
set_up (CwTestReuse *f, gconstpointer unused)
{
  cw_test_reuse_set_up (f, NULL);
  cw_test_site_add_page (f->site, "/", "<a href=/shop>Shop</a>");
  cw_test_site_add_page (f->site, "/shop", THANKS);
  /* Every visit leaves the key, so only its value tells of the cart. */
  cw_test_site_add_page (f->site, "/thanks",
                         "Thank you <a href=/tv>TV</a> <script>localStorage.cart ||= 0</script>");
  cw_test_site_add_page (f->site, "/tv", "Televisions");
}

static void
test_effect (CwTestReuse *f, gconstpointer data)
{
  const Effect *effect = data;
  g_autofree char *shop = g_strconcat (effect->add, THANKS, NULL);
  g_autofree char *expected = g_strconcat ("passed:pppp passed:", effect->second, NULL);
  int added = 0;

  cw_test_site_add_page (f->site, "/shop", shop);
  cw_test_site_add_func (f->site, "/add", add_to_cart, &added);
  cw_assert_suite (f, CW_REUSE_RUN, expected, ADD, ADD);
  g_assert_cmpint (added, ==, strstr (shop, "/add") != NULL ? 2 : 0);
}

/* Reuse that lost the cart would pass this test, which must fail. */
static void
test_memory (CwTestReuse *f, gconstpointer unused)
{
  static const char *const controls[] = {
    "<button onclick='cart++'>Add</button>",
    "<a href=# onclick='cart++'>Add</a>",
    "<button onclick='cart++; location.hash = `/added`'>Add</button>",
  };
  const char *line = "open /, click Shop, click Add, click Away, see Shop, click Cart, see Holds 0";

  for (guint i = 0; i < G_N_ELEMENTS (controls); i++) {
    g_autofree char *shop =
        g_strconcat ("Shop <script>let cart = 0</script> <a href=#/away>Away</a>", controls[i],
                     "<button onclick='this.after(`Holds ${cart}`)'>Cart</button>", NULL);

    cw_test_site_add_page (f->site, "/shop", shop);
    cw_assert_suite (f, CW_REUSE_RUN, "failed:ppppppf failed:rrppppf/failed:ppppppf", line, line);
  }
}

static void
test_out_of_sight (CwTestReuse *f, gconstpointer unused)
{
  static const char *const scripts[] = {
    "indexedDB.open(`cart`).onsuccess = () => done()",
    "new Worker(URL.createObjectURL(new Blob([`postMessage(1)`]))).onmessage = () => done()",
  };

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++) {
    g_autofree char *home = g_strdup_printf (
        "<a href=/shop hidden id=shop>Shop</a> <script>const done = () => shop.hidden = false; %s</script>",
        scripts[i]);

    cw_test_site_add_page (f->site, "/", home);
    cw_assert_suite (f, CW_REUSE_RUN, "passed:ppp passed:ppp", TO_END, TO_END);
  }
}

static void
test_end_moved (CwTestReuse *f, gconstpointer unused)
{
  cw_assert_suite (f, CW_REUSE_STORED, "passed:pppp", TO_END ", see Thank you");
  cw_assert_log (f, "/ /shop /thanks");
  cw_test_site_add_page (f->site, "/shop", "<a href=/merci>Thanks</a>");
  cw_test_site_add_page (f->site, "/merci", "Thank you");
  cw_test_site_add_redirect (f->site, "/thanks", "/tv");
  cw_assert_suite (f, CW_REUSE_STORED, "passed:pppp", TO_END ", see Thank you");
  cw_assert_log (f, "/thanks /tv / /shop /merci");
  cw_assert_suite (f, CW_REUSE_STORED, "passed:rrrp", TO_END ", see Thank you");
  cw_assert_log (f, "/merci");
}

static void
answer_gone (SoupServerMessage *message, gpointer unused)
{
  soup_server_message_set_status (message, SOUP_STATUS_GONE, NULL);
}

static void
test_end_gone (CwTestReuse *f, gconstpointer unused)
{
  cw_assert_suite (f, CW_REUSE_STORED, "passed:pppp", TO_END ", see Thank you");
  cw_test_site_add_func (f->site, "/thanks", answer_gone, NULL);
  cw_assert_suite (f, CW_REUSE_STORED, "failed:pppf/failed:pppf", TO_END ", see Thank you");
  cw_assert_suite (f, CW_REUSE_STORED, "failed:rrpf/failed:pppf", TO_END ", see Thank you");
}

/* The jump that is undone began in the middle, on a page with storage. */
static void
test_undone_midway (CwTestReuse *f, gconstpointer unused)
{
  const char *line =
      "open /start, see Go, click Go, click Thanks, see Thank you, click TV, see Visits 1";

  cw_test_site_add_page (f->site, "/start",
                         "<a href=/shop>Go</a> <script>sessionStorage.kept ||= 1</script>");
  cw_test_site_add_page (
      f->site, "/tv",
      "<script>document.write(`Visits ${localStorage.visits * sessionStorage.kept}`)</script>");
  cw_test_site_add_page (f->site, "/thanks",
                         "Thank you <a href=/tv>TV</a> <script>document.write(Math.random());"
                         " localStorage.visits = +(localStorage.visits ?? 0) + 1</script>");
  cw_assert_suite (f, CW_REUSE_RUN, "passed:ppppppp passed:ppppppp", line, line);
  cw_assert_log (f, "/start /shop /thanks /tv /start /thanks /start /shop /thanks /tv");
}

static void
test_never_the_same (CwTestReuse *f, gconstpointer unused)
{
  const char *line = "open /, click Shop";

  cw_test_site_add_page (f->site, "/shop", "<script>document.write(Math.random())</script>");
  cw_assert_suite (f, CW_REUSE_STORED, "passed:pp passed:pp passed:pp passed:pp", line, line, line,
                   line);
  cw_assert_log (f, "/ /shop /shop / /shop /shop / /shop / /shop");
  cw_assert_suite (f, CW_REUSE_STORED, "passed:pp", line);
  cw_assert_log (f, "/ /shop");
}

static void
test_broken_menu (CwTestReuse *f, gconstpointer unused)
{
  const char *line = TO_END ", see Thank you";

  cw_assert_suite (f, CW_REUSE_STORED, "passed:pppp", line);
  cw_test_site_add_page (f->site, "/", "<a href=/loop>Shop</a>");
  cw_test_site_add_redirect (f->site, "/loop", "/loop");
  f->jobs = 2;
  cw_assert_suite (f, CW_REUSE_RUN, "failed:pf failed:pf failed:pf", line, line, line);

  /* The store cannot know, until everything has run once. */
  cw_assert_suite (f, CW_REUSE_STORED, "passed:rrrp", line);
  f->options.runs_everything = TRUE;
  cw_assert_suite (f, CW_REUSE_STORED, "failed:pf", line);
  f->options.runs_everything = FALSE;
  cw_assert_suite (f, CW_REUSE_STORED, "failed:pf", line);
}

/* The page keeps its referrer out of sight until it is asked. */
static void
test_rerun (CwTestReuse *f, gconstpointer unused)
{
  const char *line = TO_END ", see Whence, click Whence, see /shop";

  cw_test_site_add_page (f->site, "/thanks",
                         "<button onclick='this.after(document.referrer)'>Whence</button>");
  cw_assert_suite (f, CW_REUSE_RUN, "passed:pppppp failed:rrrppf/passed:pppppp", line, line);
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *path;
    void (*func) (CwTestReuse *f, gconstpointer unused);
  } tests[] = {
    { "/soundness/memory", test_memory },
    { "/soundness/out-of-sight", test_out_of_sight },
    { "/soundness/end-moved", test_end_moved },
    { "/soundness/end-gone", test_end_gone },
    { "/soundness/undone-midway", test_undone_midway },
    { "/soundness/never-the-same", test_never_the_same },
    { "/soundness/broken-menu", test_broken_menu },
    { "/soundness/rerun", test_rerun },
  };

  cw_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (effects); i++) {
    g_autofree char *path = g_strconcat ("/soundness/effect/", effects[i].name, NULL);

    g_test_add (path, CwTestReuse, &effects[i], set_up, test_effect, cw_test_reuse_tear_down);
  }
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, CwTestReuse, NULL, set_up, tests[i].func, cw_test_reuse_tear_down);
  return g_test_run ();
}
