#pragma once

#include "cw-test.h"

G_BEGIN_DECLS

/* The real casewright-cli, run in the test's own home folder and with its XDG folders. */
typedef struct {
  GSubprocess *process;
  char *out;
  char *err;
  CwValue *json; /* NULL unless stdout is JSON */
} CwTestCli;

/* @line is split as by a shell, and may start with NAME=VALUE for the environment. */
CwTestCli *cw_test_cli_start (const char *line);
/* Waits for it to exit with @code. */
void cw_test_cli_wait (CwTestCli *self, int code);
CwTestCli *cw_test_cli_run (const char *line, int code);
void cw_test_cli_free (CwTestCli *self);

#define cw_assert_at(cli, path, expected)                                                          \
  cw_assert_json (cw_value_lookup ((cli)->json, (path)), (expected))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTestCli, cw_test_cli_free)

G_END_DECLS
