-- Times are seconds since 1970. The columns literals, graph and warnings hold JSON.

CREATE TABLE ai_graph_cache (
  team_id TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  -- Shared by prompts that differ only in letter case and white space. The fingerprint adds how
  -- the graph's literals are spelt in the prompt.
  prompt_key TEXT NOT NULL,
  literals TEXT NOT NULL,
  original_prompt TEXT NOT NULL,
  userinterface_name TEXT NOT NULL,
  planner TEXT NOT NULL,
  graph TEXT NOT NULL,
  analysis TEXT NOT NULL,
  warnings TEXT NOT NULL,
  use_count INTEGER NOT NULL DEFAULT 1,
  created_at INTEGER NOT NULL DEFAULT (unixepoch()),
  last_used INTEGER NOT NULL DEFAULT (unixepoch()),
  PRIMARY KEY (team_id, fingerprint)
);
CREATE INDEX ai_graph_cache_by_key ON ai_graph_cache (team_id, prompt_key);
CREATE INDEX ai_graph_cache_by_use ON ai_graph_cache (last_used);

CREATE TABLE ai_graph_cache_lookups (
  team_id TEXT PRIMARY KEY,
  hits INTEGER NOT NULL,
  misses INTEGER NOT NULL
);

CREATE TABLE ai_prompt_disambiguation (
  team_id TEXT NOT NULL,
  userinterface_name TEXT NOT NULL,
  user_phrase TEXT NOT NULL,
  resolved_node TEXT NOT NULL,
  usage_count INTEGER NOT NULL DEFAULT 1,
  created_at INTEGER NOT NULL DEFAULT (unixepoch()),
  last_used_at INTEGER NOT NULL DEFAULT (unixepoch()),
  PRIMARY KEY (team_id, userinterface_name, user_phrase)
);
