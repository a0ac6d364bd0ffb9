engine_tests += {
  'run': [
    'browser',
    'calls',
    'data',
    'flow',
    'fragments',
    'runner',
    'share',
    'soundness',
    'subtest',
    'suite',
    'teardown',
    'values',
  ],
}
