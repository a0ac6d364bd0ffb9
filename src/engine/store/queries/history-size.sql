SELECT size, max_size FROM history
