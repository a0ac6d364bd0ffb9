SELECT * FROM runs WHERE attempt_of = :id ORDER BY started
