engine_tests += {'generate': ['prompts']}
