benchmark('generate',
  executable('bench-generate', 'bench-generate.c', dependencies: engine_dep, build_by_default: false),
  verbose: true,
)
