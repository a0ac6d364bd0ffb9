DELETE FROM live_generation_counts WHERE team_id = :team_id
