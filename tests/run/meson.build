engine_tests += {'run': ['browser', 'calls', 'flow', 'runner', 'values']}
