engine_tests += {'crawl': ['address', 'sites']}
