SELECT * FROM steps WHERE run_id = :id ORDER BY position
