DELETE FROM ai_graph_cache WHERE last_used < unixepoch('now', '-90 days')
