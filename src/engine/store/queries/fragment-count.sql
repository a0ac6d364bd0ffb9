SELECT count(*) AS count FROM fragments WHERE NOT dropped
