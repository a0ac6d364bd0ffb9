engine_tests += {'generate': []}
