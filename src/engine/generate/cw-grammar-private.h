#pragma once

#include "generate/cw-grammar.h"

G_BEGIN_DECLS

typedef enum {
  CW_PART_WORD,
  CW_PART_VERB,
  CW_PART_SLOT,
  CW_PART_CHOICE,
} CwPartKind;

/* A pattern is a list of these. */
typedef struct _CwPart CwPart;
struct _CwPart {
  CwPartKind kind;
  char *text;         /* the word, or the slot's name */
  char *type;         /* of a slot */
  GPtrArray *options; /* of a choice: patterns, where NULL is the empty one */
  CwPart *next;
};

typedef struct {
  CwPart *pattern;
  char *result;
} CwRule;

typedef struct {
  CwPart *prefix; /* comes before each pattern */
  GArray *rules;
} CwRuleSection;

typedef struct {
  GHashTable *sections;
  GHashTable *lists; /* CwPart by name */
  GHashTable *vocabulary;
  char *checksum;
} CwGrammar;

const CwGrammar *cw_grammar_get (void);

G_END_DECLS
