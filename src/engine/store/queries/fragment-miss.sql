UPDATE fragments SET dropped = 1, misses = misses + 1, missed_at = unixepoch() WHERE id = :id
