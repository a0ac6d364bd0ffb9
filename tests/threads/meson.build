# build-aux/test-threads compiles these itself. This gives the linter their compile commands.
static_library('threads', 'canary.c', 'containers.c', 'edges.c',
  dependencies: gio_dep,
  build_by_default: false,
)
