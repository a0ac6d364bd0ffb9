engine_tests += {'run': []}
