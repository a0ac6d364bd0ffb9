-- Columns named inputs, outputs, variables, warnings, evidence and value hold JSON.

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  file TEXT,
  name TEXT NOT NULL,
  status TEXT NOT NULL,
  message TEXT,
  started INTEGER NOT NULL, -- microseconds since 1970
  duration_ms REAL NOT NULL,
  inputs TEXT NOT NULL,
  outputs TEXT NOT NULL,
  variables TEXT NOT NULL,
  warnings TEXT NOT NULL,
  attempt_of TEXT REFERENCES runs (id) ON DELETE CASCADE -- the run that tried this one again
);
CREATE INDEX runs_by_file ON runs (file, started);
CREATE INDEX runs_by_attempt ON runs (attempt_of, started);

CREATE TABLE steps (
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  position INTEGER NOT NULL,
  block_id TEXT NOT NULL,
  top_id TEXT NOT NULL,
  label TEXT NOT NULL,
  sentence TEXT NOT NULL,
  depth INTEGER NOT NULL,
  round INTEGER NOT NULL,
  rounds INTEGER NOT NULL,
  status TEXT NOT NULL,
  passed_on INTEGER NOT NULL,
  duration_ms REAL NOT NULL,
  message TEXT,
  outputs TEXT,
  evidence TEXT,
  PRIMARY KEY (run_id, position)
);

CREATE TABLE script_results_metadata (
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (run_id, name)
);
