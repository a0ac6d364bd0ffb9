engine_sources += files(
  'cw-address.c',
  'cw-crawl-names.c',
  'cw-crawl.c',
  'cw-crawler.c',
  'cw-scout.c',
  'cw-site-map.c',
  'cw-site.c',
)
