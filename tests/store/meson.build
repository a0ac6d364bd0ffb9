engine_tests += {'store': []}
