-- It goes a tenth below the limit, so that the next runs need not do this again.
DELETE FROM runs
WHERE id IS NOT :id AND id IN (
  SELECT id
  FROM (SELECT id, sum(size) OVER (ORDER BY started DESC) AS newer FROM runs WHERE attempt_of IS NULL)
  WHERE newer > (SELECT max_size * 0.9 FROM history))
RETURNING id
