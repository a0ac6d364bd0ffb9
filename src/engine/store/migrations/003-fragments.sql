-- Steps that were seen to lead, harmlessly, to a page. Times are seconds since 1970.

CREATE TABLE fragments (
  id TEXT PRIMARY KEY, -- a digest of the steps, their values, and all that came before them
  site TEXT NOT NULL,
  start_url TEXT NOT NULL, -- empty in a fresh browser
  end_url TEXT NOT NULL,
  look TEXT NOT NULL, -- a digest of what the page showed and had stored
  steps TEXT NOT NULL, -- a JSON list of sentences
  duration_ms REAL NOT NULL,
  test_name TEXT NOT NULL,
  success_count INTEGER NOT NULL DEFAULT 1,
  use_count INTEGER NOT NULL DEFAULT 0,
  misses INTEGER NOT NULL DEFAULT 0, -- jumps in a row that led to another page
  missed_at INTEGER,
  dropped INTEGER NOT NULL DEFAULT 0, -- it is kept only for its misses
  walked_at INTEGER NOT NULL DEFAULT (unixepoch())
) WITHOUT ROWID;
CREATE INDEX fragments_by_age ON fragments (walked_at);
