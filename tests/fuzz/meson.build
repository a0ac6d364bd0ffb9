if get_option('fuzz')
  executable('fuzz', 'fuzz.c',
    c_args: '-DWITH_LIBFUZZER',
    link_args: '-fsanitize=fuzzer',
    dependencies: support_dep,
  )
else
  test('corpus', executable('fuzz', 'fuzz.c', dependencies: support_dep),
    suite: 'fuzz',
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endif
