INSERT INTO runs (id, file, name, status, message, started, duration_ms, inputs, outputs, variables,
                  warnings, attempt_of)
VALUES (:id, :file, :name, :status, :message, :started, :duration_ms, :inputs, :outputs, :variables,
        :warnings, :attempt_of)
