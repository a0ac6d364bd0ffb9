engine_tests += {'demo': []}
