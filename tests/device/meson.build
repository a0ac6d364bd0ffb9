engine_tests += {'device': ['blocks', 'browser', 'gallery', 'page']}
