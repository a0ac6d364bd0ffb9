INSERT INTO ai_graph_cache_lookups (team_id, hits, misses)
VALUES (:team_id, :hit, 1 - :hit)
ON CONFLICT DO UPDATE SET hits = hits + excluded.hits, misses = misses + excluded.misses
