engine_sources += files(
  'cw-history.c',
  'cw-prompt-store.c',
  'cw-result.c',
  'cw-sql.c',
  'cw-store.c',
)

engine_sources += gnome.compile_resources('store-resources', 'store.gresource.xml', c_name: 'cw_store')
