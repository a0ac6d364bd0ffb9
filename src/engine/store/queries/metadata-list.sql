SELECT name, value FROM script_results_metadata WHERE run_id = :id ORDER BY rowid
