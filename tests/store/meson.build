engine_tests += {'store': ['fragments', 'history', 'trends']}
