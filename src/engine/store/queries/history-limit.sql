UPDATE history SET max_size = :max_size
