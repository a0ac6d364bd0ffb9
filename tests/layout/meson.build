engine_tests += {'layout': []}
