SELECT id, site, start_url, end_url, steps, duration_ms, test_name, success_count, use_count,
       walked_at
FROM fragments
WHERE NOT dropped
ORDER BY walked_at DESC, json_array_length(steps) DESC, id
LIMIT :most
