WITH recent AS (
  SELECT file, name, status, started,
         row_number() OVER (PARTITION BY file, name ORDER BY started DESC) AS age
  FROM runs
  WHERE attempt_of IS NULL AND status IN ('passed', 'failed', 'flaky')
    AND (:prefix IS NULL OR file = :path OR substr(file, 1, length(:prefix)) = :prefix)
), judged AS (
  SELECT file, name, status,
         status = 'failed' AND lag(status) OVER around <> 'failed'
           AND lead(status) OVER around <> 'failed' AS is_blip
  FROM recent
  WHERE age <= :runs
  WINDOW around AS (PARTITION BY file, name ORDER BY started)
)
SELECT file, name, count(*) AS runs, sum(status = 'failed') AS failed, sum(status = 'flaky') AS flaky,
       sum(coalesce(is_blip, 0)) AS lone_failures,
       1.0 * sum(status = 'flaky' OR coalesce(is_blip, 0)) / count(*) AS flakiness
FROM judged
GROUP BY file, name
HAVING flakiness > 0
ORDER BY flakiness DESC, runs DESC, name
LIMIT :limit
