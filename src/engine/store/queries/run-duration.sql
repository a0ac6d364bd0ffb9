SELECT duration_ms
FROM runs INDEXED BY runs_by_file
WHERE file = :file AND name = :name AND status IN ('passed', 'failed', 'flaky')
ORDER BY started DESC
LIMIT 1
