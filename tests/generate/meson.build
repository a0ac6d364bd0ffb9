engine_tests += {'generate': ['generator', 'model', 'prompts', 'properties']}
