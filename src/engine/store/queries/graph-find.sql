SELECT fingerprint, literals, graph, analysis, warnings
FROM ai_graph_cache
WHERE team_id = :team_id AND prompt_key = :prompt_key
