SELECT hits, misses FROM ai_graph_cache_lookups WHERE team_id = :team_id
