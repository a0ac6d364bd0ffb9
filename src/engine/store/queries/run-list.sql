SELECT id, file, name, status, message, started, duration_ms
FROM runs
WHERE attempt_of IS NULL
ORDER BY started DESC
LIMIT :limit
