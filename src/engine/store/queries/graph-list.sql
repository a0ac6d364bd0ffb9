SELECT fingerprint, original_prompt, userinterface_name, planner, use_count, created_at, last_used
FROM ai_graph_cache
WHERE team_id = :team_id AND (:interface IS NULL OR userinterface_name = :interface)
ORDER BY use_count DESC, last_used DESC, original_prompt
