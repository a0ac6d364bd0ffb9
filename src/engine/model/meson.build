engine_sources += files(
  'cw-error.c',
  'cw-json-read.c',
  'cw-json-write.c',
  'cw-value.c',
)
