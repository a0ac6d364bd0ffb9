UPDATE runs
SET size = :pictures + (
  SELECT total(500 + length(inputs) + length(outputs) + length(variables)
    + (SELECT total(length(value)) FROM script_results_metadata WHERE run_id = tries.id)
    + (SELECT total(200 + length(sentence) + coalesce(length(message), 0)
                    + coalesce(length(outputs), 0) + coalesce(length(evidence), 0))
       FROM steps WHERE run_id = tries.id))
  FROM runs AS tries
  WHERE tries.id = :id OR tries.attempt_of = :id)
WHERE id = :id
