-- Text as it is searched: without accents and punctuation, and with each character of an unspaced script as a word.
CREATE FUNCTION searchable_words(text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 1000
RETURN strip(to_tsvector('simple', regexp_replace(regexp_replace(regexp_replace(
  normalize(left($1, 100000), NFKD),
  '[\u0300-\u036f\u00ad]', '', 'g'),
  '[!-/:-@[-`{-~\u2010-\u2027\u3001-\u303f]', ' ', 'g'),
  '([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])', ' \1 ', 'g')));--> statement-breakpoint
CREATE FUNCTION answer_words(question text, sentences jsonb) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 1000
RETURN searchable_words(question || ' ' || regexp_replace(jsonb_path_query_array(sentences, '$[*].text')::text, '\\.', ' ', 'g'));--> statement-breakpoint
CREATE INDEX answers_words ON answers USING gin (answer_words(question, sentences));--> statement-breakpoint
-- Every word is wanted. One of three letters or more may be only a word's beginning.
CREATE FUNCTION wanted_words(text) RETURNS tsquery LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (SELECT string_agg(quote_literal(word) || CASE WHEN length(word) > 2 THEN ':*' ELSE '' END, ' & ')::tsquery
  FROM unnest(tsvector_to_array(searchable_words($1))) word);--> statement-breakpoint
-- Under row-level security a text index is not used, so this runs as the owner and keeps to the workspace itself.
-- IS TRUE keeps the planner from the workspace's indexes, after which it would work out every answer's words again.
CREATE FUNCTION answers_with_words(wanted tsquery) RETURNS SETOF uuid LANGUAGE sql STABLE STRICT SECURITY DEFINER
SET work_mem = '64MB' SET enable_seqscan = off SET max_parallel_workers_per_gather = 0 SET jit = off
BEGIN ATOMIC
  SELECT id FROM answers WHERE answer_words(question, sentences) @@ wanted
    AND (workspace_id = (SELECT nullif(current_setting('fineprint.workspace', true), '')::uuid)) IS TRUE;
END;--> statement-breakpoint
REVOKE EXECUTE ON FUNCTION answers_with_words FROM PUBLIC;--> statement-breakpoint
GRANT EXECUTE ON FUNCTION answers_with_words TO fineprint_tenant;
