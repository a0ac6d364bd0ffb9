engine_tests += {'store': ['history', 'trends']}
