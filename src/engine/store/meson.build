engine_sources += files(
  'cw-result.c',
)
