engine_tests += {'device': ['gallery']}
