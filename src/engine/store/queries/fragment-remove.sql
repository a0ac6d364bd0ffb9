DELETE FROM fragments WHERE id = :id
