DELETE FROM ai_graph_cache
WHERE team_id = :team_id AND (:interface IS NULL OR userinterface_name = :interface)
  AND (:entry IS NULL OR fingerprint = :entry)
RETURNING 1 AS removed
