engine_tests += {'device': ['browser', 'gallery', 'page']}
