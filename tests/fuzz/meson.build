# Only build-aux/fuzz can link it, but the linter needs its compile command in every build.
executable('fuzz', 'libfuzzer.c', 'targets.c',
  link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
  dependencies: engine_dep,
  build_by_default: false,
)

if not get_option('fuzz')
  test('corpus', executable('replay', 'replay.c', 'targets.c', dependencies: support_dep),
    suite: 'fuzz',
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endif
