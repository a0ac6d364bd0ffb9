# The programs link the engine itself. This is its one promised face, and exports nothing else.
library = shared_library('casewright-1', 'cw-outcome.c', 'cw-test-case.c',
  c_args: '-DG_LOG_DOMAIN="Casewright"',
  dependencies: engine_dep,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  soversion: 0,
  install: true,
)
install_headers('casewright.h', subdir: 'casewright-1')
install_data('example.c', install_dir: get_option('datadir') / 'doc/casewright')

import('pkgconfig').generate(library,
  name: 'Casewright',
  filebase: 'casewright-1',
  description: 'Loads, generates, saves and runs UI tests',
  requires: 'gio-2.0',
  subdirs: 'casewright-1',
)

executable('example', 'example.c', link_with: library, dependencies: gio_dep)
