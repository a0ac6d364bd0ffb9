engine_tests += {'device': []}
