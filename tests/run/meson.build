engine_tests += {'run': ['browser', 'calls', 'flow', 'runner', 'suite', 'values']}
engine_tests += {'run': engine_tests['run'] + ['data', 'teardown']}
engine_tests += {'run': engine_tests['run'] + ['fragments', 'share', 'soundness']}
