SELECT steps, refined, succeeded, attempts,
  refined * 1.0 / steps AS refinement_rate,
  succeeded * 1.0 / steps AS success_rate
FROM live_generation_counts WHERE team_id = :team_id AND steps > 0
