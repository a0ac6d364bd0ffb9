cli_sources = files(
  'cw-cli.c',
  'main.c',
)

cli = executable('casewright-cli', cli_sources,
  dependencies: engine_dep,
  install: true,
)
