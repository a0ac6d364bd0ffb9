INSERT INTO steps (run_id, position, block_id, top_id, label, sentence, depth, round, rounds, status,
                   passed_on, duration_ms, message, outputs, evidence, reused_from, saved_ms)
VALUES (:run_id, :position, :block_id, :top_id, :label, :sentence, :depth, :round, :rounds, :status,
        :passed_on, :duration_ms, :message, :outputs, :evidence, :reused_from, :saved_ms)
