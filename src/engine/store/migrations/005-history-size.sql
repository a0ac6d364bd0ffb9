ALTER TABLE steps ADD COLUMN reused_from TEXT;
ALTER TABLE steps ADD COLUMN saved_ms REAL;

-- About how many bytes a run takes, with its earlier tries and its screenshots; 0 for a try.
ALTER TABLE runs ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE runs
SET size = 500 + length(inputs) + length(outputs) + length(variables)
  + (SELECT total(200 + length(sentence) + coalesce(length(outputs), 0) + coalesce(length(evidence), 0))
     FROM steps WHERE run_id = runs.id)
WHERE attempt_of IS NULL;

-- Its one row keeps the sum, so that adding a run does not read them all.
CREATE TABLE history (size INTEGER NOT NULL, max_size INTEGER NOT NULL);
INSERT INTO history SELECT total(size), 500 * 1000 * 1000 FROM runs;

CREATE TRIGGER history_grows AFTER UPDATE OF size ON runs
BEGIN
  UPDATE history SET size = size + new.size - old.size;
END;
CREATE TRIGGER history_shrinks AFTER DELETE ON runs
BEGIN
  UPDATE history SET size = size - old.size;
END;
