engine_sources += files(
  'cw-report-json.c',
)
