SELECT id, file, name, status, message, started, duration_ms
FROM runs INDEXED BY runs_by_file
WHERE file = :file AND attempt_of IS NULL
ORDER BY started DESC
LIMIT :limit
