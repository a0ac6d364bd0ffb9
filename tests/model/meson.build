engine_tests += {'model': []}
