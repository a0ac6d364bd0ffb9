#pragma once

#include "device/cw-page.h"

G_BEGIN_DECLS

/* Observes what a test's steps do to a page, to tell which of them could be skipped. */

typedef enum {
  CW_DEED_OTHER, /* it has, or may have, an effect that cannot be observed */
  CW_DEED_LOOK,  /* a check, or a reading */
  CW_DEED_OPEN,
  CW_DEED_CLICK,
  CW_DEED_WAIT,
  CW_DEED_TOUCH, /* a hover, a key, typing: the page may remember it */
} CwDeed;

typedef struct {
  /* Nothing so far has had an effect, as far as can be seen. Once FALSE, no stock is taken. */
  gboolean harmless;
  gboolean settled;  /* the page remembers nothing that its address would not bring back */
  CwValue *stock;    /* after the latest deed; NULL on a blank page */
  gboolean is_stale; /* the page has been looked at since */

  /*< private >*/
  CwPage *page;
  gboolean went_back;
  char *last_address;
  GHashTable *visited; /* the addresses since a jump; NULL before one */
  GHashTable *marks;   /* what was stored since cw_observer_begin() */
  guint loads;
} CwObserver;

CwObserver *cw_observer_new (void);
void cw_observer_free (CwObserver *self);
/* Listens to this page from now on. */
void cw_observer_attach (CwObserver *self, CwPage *page);

/* To be called after each deed. Fails if the page went back to where a jump left no history. */
gboolean cw_observer_note (CwObserver *self, CwDeed deed, GCancellable *cancellable,
                           GError **error);
/* Takes stock again, and gives whether all is still harmless. */
gboolean cw_observer_refresh (CwObserver *self, GCancellable *cancellable);
/* Takes the page for harmless and settled, whatever led to it. @stock may be NULL. */
void cw_observer_reset (CwObserver *self, CwValue *stock);
void cw_observer_note_jump (CwObserver *self);

/* Starts a fragment at the latest stock. */
void cw_observer_begin (CwObserver *self);
/* A digest of what the page shows, and of what was stored since then. It is the same after a jump
 * as after the steps, unless those left something that the jump did not. */
char *cw_observer_dup_look (CwObserver *self);

G_END_DECLS
