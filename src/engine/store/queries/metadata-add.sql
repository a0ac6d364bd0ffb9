INSERT INTO script_results_metadata (run_id, name, value) VALUES (:run_id, :name, :value)
