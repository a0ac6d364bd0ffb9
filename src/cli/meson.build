cli_sources = files(
  'cw-cli-cache.c',
  'cw-cli-check.c',
  'cw-cli-demo.c',
  'cw-cli-generate.c',
  'cw-cli-history.c',
  'cw-cli-map-option.c',
  'cw-cli-map.c',
  'cw-cli-paths.c',
  'cw-cli-progress.c',
  'cw-cli-repeat.c',
  'cw-cli-results.c',
  'cw-cli-run-options.c',
  'cw-cli-run.c',
  'cw-cli-secret.c',
  'cw-cli-suite.c',
  'cw-cli.c',
  'main.c',
)

cli = executable('casewright-cli', cli_sources,
  dependencies: engine_dep,
  install: true,
)
