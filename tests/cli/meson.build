foreach name : ['commands', 'generate', 'map', 'run']
  program = executable('test-cli-' + name, 'test-' + name + '.c', dependencies: support_dep)
  test(name, program, suite: 'cli', env: test_env, protocol: 'tap', timeout: 300, depends: cli)
endforeach
