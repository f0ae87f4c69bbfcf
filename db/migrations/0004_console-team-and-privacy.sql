CREATE TABLE "audit_entries" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"actor" text NOT NULL,
	"area" text NOT NULL,
	"action" text NOT NULL,
	"subject_id" text,
	"subject" text,
	"detail" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "audit_entries_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "audit_entries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "password_resets" (
	"hash" text PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "worker_beats" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seen_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "preview_answers" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"preview_id" uuid NOT NULL,
	"question_id" uuid NOT NULL,
	"verdict" text,
	"before" jsonb,
	"after" jsonb,
	"edition_ids" uuid[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "preview_answers_workspace_id_preview_id_question_id_pk" PRIMARY KEY("workspace_id","preview_id","question_id")
);
--> statement-breakpoint
ALTER TABLE "preview_answers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "previews" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"edition_id" uuid NOT NULL,
	"effective_from" date,
	"effective_to" date,
	"day" date NOT NULL,
	"state" text DEFAULT 'running' NOT NULL,
	"error" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "previews_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "previews" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "cited_documents" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"document_id" uuid NOT NULL,
	CONSTRAINT "cited_documents_workspace_id_document_id_pk" PRIMARY KEY("workspace_id","document_id")
);
--> statement-breakpoint
ALTER TABLE "cited_documents" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "curated_answers" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"text" text NOT NULL,
	"edition_id" uuid NOT NULL,
	"reviewed_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "curated_answers_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "curated_answers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "curated_questions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"curated_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"question" text NOT NULL,
	"terms" text[] DEFAULT '{}' NOT NULL,
	"embedder" text,
	"embedding" halfvec,
	CONSTRAINT "curated_questions_workspace_id_curated_id_position_pk" PRIMARY KEY("workspace_id","curated_id","position")
);
--> statement-breakpoint
ALTER TABLE "curated_questions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "gap_questions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"answer_id" uuid NOT NULL,
	"gap_id" uuid,
	"cause" text NOT NULL,
	"state" text DEFAULT 'open' NOT NULL,
	"closed_by" uuid,
	"terms" text[] DEFAULT '{}' NOT NULL,
	"embedder" text,
	"embedding" halfvec,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "gap_questions_workspace_id_answer_id_pk" PRIMARY KEY("workspace_id","answer_id")
);
--> statement-breakpoint
ALTER TABLE "gap_questions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "grounds" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"curated_id" uuid NOT NULL,
	"clause_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"compared_with" uuid,
	"fate" text,
	"successor_id" uuid,
	CONSTRAINT "grounds_workspace_id_curated_id_clause_id_pk" PRIMARY KEY("workspace_id","curated_id","clause_id")
);
--> statement-breakpoint
ALTER TABLE "grounds" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "tallies" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"answer_id" uuid NOT NULL,
	"outcome" text NOT NULL,
	"withheld" integer NOT NULL,
	"cited" uuid[] NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "tallies_workspace_id_answer_id_pk" PRIMARY KEY("workspace_id","answer_id")
);
--> statement-breakpoint
ALTER TABLE "tallies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "invitations" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"role" text NOT NULL,
	"link_hash" text NOT NULL,
	"mail_hash" text NOT NULL,
	"invited_by" uuid,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invitations_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "invitations_one_an_address" UNIQUE("workspace_id","email")
);
--> statement-breakpoint
ALTER TABLE "invitations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "deleted_workspaces" (
	"id" uuid PRIMARY KEY NOT NULL,
	"sample" boolean NOT NULL,
	"purged_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "holds" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"placed_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "holds_workspace_id_conversation_id_pk" PRIMARY KEY("workspace_id","conversation_id")
);
--> statement-breakpoint
ALTER TABLE "holds" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "retention_periods" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"days" integer NOT NULL,
	CONSTRAINT "retention_periods_workspace_id_pk" PRIMARY KEY("workspace_id")
);
--> statement-breakpoint
ALTER TABLE "retention_periods" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "quality_results" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"question_id" uuid NOT NULL,
	"outcome" text,
	"revision" integer,
	"scores" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"lost_at" text,
	"cited_clause_ids" uuid[] DEFAULT '{}' NOT NULL,
	"warning" text,
	CONSTRAINT "quality_results_workspace_id_run_id_question_id_pk" PRIMARY KEY("workspace_id","run_id","question_id")
);
--> statement-breakpoint
ALTER TABLE "quality_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "quality_runs" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"state" text DEFAULT 'running' NOT NULL,
	"error" text,
	"advanced_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "quality_runs_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "quality_runs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "right_clauses" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"question_id" uuid NOT NULL,
	"clause_id" uuid NOT NULL,
	"quote_start" integer NOT NULL,
	"quote_end" integer NOT NULL,
	CONSTRAINT "right_clauses_workspace_id_question_id_clause_id_pk" PRIMARY KEY("workspace_id","question_id","clause_id")
);
--> statement-breakpoint
ALTER TABLE "right_clauses" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "saved_questions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"question" text NOT NULL,
	"earlier" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"customer_id" text,
	"groups" text[] DEFAULT '{}' NOT NULL,
	"staff" boolean DEFAULT false NOT NULL,
	"as_of" date,
	"product" text,
	"silent" boolean DEFAULT false NOT NULL,
	"answer_id" uuid,
	"revision" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "saved_questions_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "saved_questions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "upload_key_files" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"key" text NOT NULL,
	"place" integer NOT NULL,
	"document_id" uuid NOT NULL,
	"edition_id" uuid NOT NULL,
	CONSTRAINT "upload_key_files_workspace_id_key_place_pk" PRIMARY KEY("workspace_id","key","place")
);
--> statement-breakpoint
ALTER TABLE "upload_key_files" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "upload_keys" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"key" text NOT NULL,
	"fingerprint" text NOT NULL,
	"response" json,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "upload_keys_workspace_id_key_pk" PRIMARY KEY("workspace_id","key")
);
--> statement-breakpoint
ALTER TABLE "upload_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "users" DROP CONSTRAINT "users_email_unique";--> statement-breakpoint
ALTER TABLE "answers" ADD COLUMN "customer_id" text GENERATED ALWAYS AS (record #>> '{reader,customerId}') STORED;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "asked_as_customer" text;--> statement-breakpoint
ALTER TABLE "documents" ADD COLUMN "search_text" text GENERATED ALWAYS AS (lower(translate(regexp_replace(normalize(title || chr(10) || coalesce(nullif(key, id::text), ''), nfkd), '[\u0300-\u036f]', '', 'g'), '’', ''''))) STORED;--> statement-breakpoint
ALTER TABLE "editions" ADD COLUMN "withdrawn_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "editions" ADD COLUMN "draft_title" text;--> statement-breakpoint
ALTER TABLE "editions" ADD COLUMN "draft_review_by" date;--> statement-breakpoint
ALTER TABLE "api_keys" ADD COLUMN "scopes" text[];--> statement-breakpoint
ALTER TABLE "api_keys" ADD COLUMN "last_used_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "confirmed" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "session_version" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "customers" ADD COLUMN "search_text" text GENERATED ALWAYS AS (lower(translate(regexp_replace(normalize(id || ' ' || coalesce(name, ''), nfkd), '[\u0300-\u036f]', '', 'g'), '’', ''''))) STORED;--> statement-breakpoint
ALTER TABLE "preview_answers" ADD CONSTRAINT "preview_answers_preview" FOREIGN KEY ("workspace_id","preview_id") REFERENCES "public"."previews"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "preview_answers" ADD CONSTRAINT "preview_answers_question" FOREIGN KEY ("workspace_id","question_id") REFERENCES "public"."saved_questions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "previews" ADD CONSTRAINT "previews_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "cited_documents" ADD CONSTRAINT "cited_documents_document" FOREIGN KEY ("workspace_id","document_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "curated_answers" ADD CONSTRAINT "curated_answers_document" FOREIGN KEY ("workspace_id","id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "curated_questions" ADD CONSTRAINT "curated_questions_answer" FOREIGN KEY ("workspace_id","curated_id") REFERENCES "public"."curated_answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gap_questions" ADD CONSTRAINT "gap_questions_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grounds" ADD CONSTRAINT "grounds_answer" FOREIGN KEY ("workspace_id","curated_id") REFERENCES "public"."curated_answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tallies" ADD CONSTRAINT "tallies_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holds" ADD CONSTRAINT "holds_conversation" FOREIGN KEY ("workspace_id","conversation_id") REFERENCES "public"."conversations"("workspace_id","id") ON DELETE restrict ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quality_results" ADD CONSTRAINT "quality_results_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."quality_runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quality_results" ADD CONSTRAINT "quality_results_question" FOREIGN KEY ("workspace_id","question_id") REFERENCES "public"."saved_questions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "right_clauses" ADD CONSTRAINT "right_clauses_question" FOREIGN KEY ("workspace_id","question_id") REFERENCES "public"."saved_questions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "right_clauses" ADD CONSTRAINT "right_clauses_clause" FOREIGN KEY ("workspace_id","clause_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "saved_questions" ADD CONSTRAINT "saved_questions_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "upload_key_files" ADD CONSTRAINT "upload_key_files_key" FOREIGN KEY ("workspace_id","key") REFERENCES "public"."upload_keys"("workspace_id","key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_newest" ON "audit_entries" USING btree ("workspace_id","created_at","id");--> statement-breakpoint
CREATE INDEX "audit_of_area" ON "audit_entries" USING btree ("workspace_id","area","created_at","id");--> statement-breakpoint
CREATE INDEX "audit_of_actor" ON "audit_entries" USING btree ("workspace_id","actor","created_at","id");--> statement-breakpoint
CREATE INDEX "audit_of_subject" ON "audit_entries" USING btree ("workspace_id","subject_id");--> statement-breakpoint
CREATE INDEX "password_resets_email_index" ON "password_resets" USING btree ("email");--> statement-breakpoint
CREATE INDEX "preview_answers_of_question" ON "preview_answers" USING btree ("workspace_id","question_id");--> statement-breakpoint
CREATE UNIQUE INDEX "previews_of_edition" ON "previews" USING btree ("workspace_id","edition_id");--> statement-breakpoint
CREATE INDEX "curated_answers_newest" ON "curated_answers" USING btree ("workspace_id","created_at","id");--> statement-breakpoint
CREATE INDEX "gap_questions_of_gap" ON "gap_questions" USING btree ("workspace_id","gap_id","created_at");--> statement-breakpoint
CREATE INDEX "gap_questions_by_embedder" ON "gap_questions" USING btree ("workspace_id","embedder","created_at");--> statement-breakpoint
CREATE INDEX "tallies_by_time" ON "tallies" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "invitations_by_link" ON "invitations" USING btree ("link_hash");--> statement-breakpoint
CREATE INDEX "invitations_by_mail" ON "invitations" USING btree ("mail_hash");--> statement-breakpoint
CREATE INDEX "holds_newest" ON "holds" USING btree ("workspace_id","created_at","conversation_id");--> statement-breakpoint
CREATE INDEX "quality_results_of_question" ON "quality_results" USING btree ("workspace_id","question_id");--> statement-breakpoint
CREATE UNIQUE INDEX "quality_runs_one_running" ON "quality_runs" USING btree ("workspace_id") WHERE state = 'running';--> statement-breakpoint
CREATE INDEX "right_clauses_of_clause" ON "right_clauses" USING btree ("workspace_id","clause_id");--> statement-breakpoint
CREATE UNIQUE INDEX "saved_questions_of_answer" ON "saved_questions" USING btree ("workspace_id","answer_id");--> statement-breakpoint
CREATE INDEX "upload_keys_oldest" ON "upload_keys" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "answers_of_customer" ON "answers" USING btree ("workspace_id","customer_id") WHERE customer_id is not null;--> statement-breakpoint
CREATE INDEX "answers_withholding" ON "answers" USING btree ("workspace_id","created_at","id") WHERE record @? '$.checks[*] ? (@.objection != null)';--> statement-breakpoint
CREATE INDEX "conversations_asked_as" ON "conversations" USING btree ("workspace_id","asked_as_customer") WHERE asked_as_customer is not null;--> statement-breakpoint
CREATE INDEX "users_email_index" ON "users" USING btree ("email");--> statement-breakpoint
CREATE UNIQUE INDEX "users_confirmed_email" ON "users" USING btree ("email") WHERE confirmed;--> statement-breakpoint
CREATE INDEX "holdings_of_document" ON "holdings" USING btree ("workspace_id","document_key","starts_on");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "audit_entries" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "preview_answers" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "previews" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "cited_documents" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "curated_answers" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "curated_questions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "gap_questions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "grounds" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "tallies" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "invitations" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "holds" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "retention_periods" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quality_results" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quality_runs" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "right_clauses" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "saved_questions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "upload_key_files" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "upload_keys" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON audit_entries, preview_answers, previews, cited_documents, curated_answers, curated_questions, gap_questions, grounds, tallies, invitations, holds, retention_periods, quality_results, quality_runs, right_clauses, saved_questions, upload_key_files, upload_keys TO fineprint_tenant;
