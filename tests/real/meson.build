foreach app : ['dokuwiki', 'node-red']
  test(app, find_program('flows.py'),
    args: [cli, app + '/'],
    suite: 'real',
    env: test_env,
    protocol: 'tap',
    priority: 1,
    timeout: 900,
  )
endforeach
