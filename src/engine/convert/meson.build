engine_sources += files(
  'cw-export-dot.c',
  'cw-export.c',
  'cw-js.c',
  'cw-playwright-flow.c',
  'cw-playwright-locators.c',
  'cw-playwright-steps.c',
  'cw-playwright-values.c',
  'cw-playwright.c',
)

engine_sources += gnome.compile_resources('export-resources', 'export.gresource.xml', c_name: 'cw_export')
