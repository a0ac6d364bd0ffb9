UPDATE fragments SET use_count = use_count + 1, misses = 0 WHERE id = :id
