engine_tests += {'layout': ['case', 'layout', 'map']}
