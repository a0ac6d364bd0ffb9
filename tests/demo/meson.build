engine_tests += {'demo': ['examples', 'server']}
