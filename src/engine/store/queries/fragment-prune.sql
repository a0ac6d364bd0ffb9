DELETE FROM fragments
WHERE walked_at < unixepoch() - :lifetime
   OR id IN (SELECT id FROM fragments ORDER BY walked_at
             LIMIT max(0, (SELECT count(*) FROM fragments) - :most))
