DELETE FROM ai_prompt_disambiguation
WHERE team_id = :team_id AND (:interface IS NULL OR userinterface_name = :interface)
  AND (:entry IS NULL OR user_phrase = :entry)
RETURNING 1 AS removed
