INSERT INTO live_generation_counts (team_id, steps, refined, succeeded, attempts)
VALUES (:team_id, :steps, :refined, :succeeded, :attempts)
ON CONFLICT DO UPDATE SET
  steps = steps + excluded.steps,
  refined = refined + excluded.refined,
  succeeded = succeeded + excluded.succeeded,
  attempts = attempts + excluded.attempts
