engine_tests += {'store': ['history']}
