engine_tests += {'run': ['browser', 'calls', 'flow', 'runner', 'suite', 'values']}
