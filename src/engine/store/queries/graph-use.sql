UPDATE ai_graph_cache
SET use_count = use_count + 1, last_used = unixepoch()
WHERE team_id = :team_id AND fingerprint = :fingerprint
