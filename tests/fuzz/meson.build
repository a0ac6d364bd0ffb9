if get_option('fuzz')
  executable('fuzz', 'libfuzzer.c', 'targets.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: engine_dep,
  )
else
  test('corpus', executable('replay', 'replay.c', 'targets.c', dependencies: support_dep),
    suite: 'fuzz',
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endif
