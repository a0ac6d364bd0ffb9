INSERT OR REPLACE INTO ai_graph_cache (team_id, fingerprint, prompt_key, literals, original_prompt,
                                       userinterface_name, planner, graph, analysis, warnings)
VALUES (:team_id, :fingerprint, :prompt_key, :literals, :original_prompt,
        :userinterface_name, :planner, :graph, :analysis, :warnings)
