INSERT INTO tallies (workspace_id, answer_id, outcome, withheld, cited, created_at)
SELECT a.workspace_id, a.id,
  CASE WHEN a.record ->> 'search' IS NULL THEN 'diverted' ELSE a.outcome END,
  jsonb_array_length(jsonb_path_query_array(a.record, '$.checks[*] ? (@.objection != null)')),
  coalesce(cited.ids, '{}'), a.created_at
FROM answers a
LEFT JOIN (
  SELECT ci.workspace_id, ci.answer_id, array_agg(DISTINCT e.document_id) AS ids
  FROM citations ci
  JOIN clauses c ON (c.workspace_id, c.id) = (ci.workspace_id, ci.clause_id)
  JOIN readings r ON (r.workspace_id, r.id) = (c.workspace_id, c.reading_id)
  JOIN editions e ON (e.workspace_id, e.id) = (r.workspace_id, r.edition_id)
  GROUP BY 1, 2
) cited ON (cited.workspace_id, cited.answer_id) = (a.workspace_id, a.id)
WHERE coalesce(a.subject, '') NOT LIKE 'member:%' AND a.record #>> '{reader,staff}' IS DISTINCT FROM 'true'
  AND (a.outcome <> 'answered' OR a.record ->> 'search' IS NOT NULL)
ON CONFLICT DO NOTHING;
--> statement-breakpoint
INSERT INTO cited_documents (workspace_id, document_id)
SELECT DISTINCT workspace_id, unnest(cited) FROM tallies
ON CONFLICT DO NOTHING;
--> statement-breakpoint
INSERT INTO gap_questions (workspace_id, answer_id, cause, created_at)
SELECT t.workspace_id, t.answer_id, CASE WHEN t.outcome = 'not_found' THEN 'unanswered' ELSE 'disliked' END, t.created_at
FROM tallies t LEFT JOIN feedback f USING (workspace_id, answer_id)
WHERE t.outcome = 'not_found' OR (t.outcome <> 'diverted' AND f.rating = 'down')
ON CONFLICT DO NOTHING;
--> statement-breakpoint
INSERT INTO token_days (workspace_id, day, tokens)
SELECT a.workspace_id, (a.created_at AT TIME ZONE coalesce(z.name, 'UTC'))::date, sum(cost)
FROM answers a
JOIN workspaces w USING (workspace_id)
LEFT JOIN (SELECT name FROM pg_timezone_names) z ON z.name = w.time_zone
CROSS JOIN LATERAL (SELECT (a.record #>> '{tokens,input}')::bigint + (a.record #>> '{tokens,output}')::bigint AS cost) spent
WHERE cost > 0
GROUP BY 1, 2
ON CONFLICT DO NOTHING;
