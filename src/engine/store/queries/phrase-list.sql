SELECT userinterface_name, user_phrase, resolved_node, usage_count, last_used_at
FROM ai_prompt_disambiguation
WHERE team_id = :team_id AND (:interface IS NULL OR userinterface_name = :interface)
ORDER BY userinterface_name, user_phrase
