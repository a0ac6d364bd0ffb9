-- How the steps that were generated on a live page have fared.

CREATE TABLE live_generation_counts (
  team_id TEXT PRIMARY KEY,
  steps INTEGER NOT NULL,
  refined INTEGER NOT NULL,
  succeeded INTEGER NOT NULL,
  attempts INTEGER NOT NULL
);
