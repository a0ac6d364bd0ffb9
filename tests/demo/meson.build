engine_tests += {'demo': ['server']}
