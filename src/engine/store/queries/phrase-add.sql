INSERT INTO ai_prompt_disambiguation (team_id, userinterface_name, user_phrase, resolved_node)
VALUES (:team_id, :interface, :phrase, :name)
ON CONFLICT DO UPDATE SET
  usage_count = iif(resolved_node = excluded.resolved_node, usage_count + 1, 1),
  resolved_node = excluded.resolved_node,
  last_used_at = unixepoch()
