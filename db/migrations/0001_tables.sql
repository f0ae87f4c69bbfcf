CREATE TABLE "answers" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"conversation_id" uuid,
	"subject" text,
	"question" text NOT NULL,
	"outcome" text NOT NULL,
	"mode" text NOT NULL,
	"sentences" jsonb NOT NULL,
	"record" jsonb NOT NULL,
	"withheld" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"document_ids" uuid[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "answers_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "answers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "citations" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"answer_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"clause_id" uuid NOT NULL,
	"quote_start" integer NOT NULL,
	"quote_end" integer NOT NULL,
	CONSTRAINT "citations_workspace_id_answer_id_position_pk" PRIMARY KEY("workspace_id","answer_id","position")
);
--> statement-breakpoint
ALTER TABLE "citations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "conversations" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"subject" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "conversations_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "conversations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audiences" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"document_id" uuid NOT NULL,
	"audience" text NOT NULL,
	CONSTRAINT "audiences_workspace_id_document_id_audience_pk" PRIMARY KEY("workspace_id","document_id","audience")
);
--> statement-breakpoint
ALTER TABLE "audiences" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "documents" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"key" text NOT NULL,
	"title" text NOT NULL,
	"title_given" boolean NOT NULL,
	"products" text[] DEFAULT '{}' NOT NULL,
	"downloadable" boolean DEFAULT false NOT NULL,
	"source_id" uuid,
	"source_url" text,
	"source_hash" text,
	"retired_at" timestamp with time zone,
	"deleted_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "documents_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "documents" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "editions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"document_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"file_name" text NOT NULL,
	"format" text NOT NULL,
	"size" integer NOT NULL,
	"sha256" text NOT NULL,
	"effective_from" date,
	"effective_to" date,
	"corrects" uuid,
	"publication" text DEFAULT 'published' NOT NULL,
	"status" text DEFAULT 'queued' NOT NULL,
	"stage" text DEFAULT 'waiting',
	"progress" real DEFAULT 0 NOT NULL,
	"error" text,
	"reading_id" uuid,
	"pending_reading_id" uuid,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "editions_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "editions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "sources" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"url" text NOT NULL,
	"audience" text[] NOT NULL,
	"products" text[] DEFAULT '{}' NOT NULL,
	"interval_hours" integer NOT NULL,
	"status" text DEFAULT 'queued' NOT NULL,
	"error" text,
	"synced_at" timestamp with time zone,
	"next_sync_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sources_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "sources" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"hash" text NOT NULL,
	"workspace" uuid NOT NULL,
	"name" text NOT NULL,
	"hint" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "model_states" (
	"name" text PRIMARY KEY NOT NULL,
	"state" text NOT NULL,
	"progress" real DEFAULT 0 NOT NULL,
	"error" text,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "setup_tokens" (
	"hash" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "slugs" (
	"slug" text PRIMARY KEY NOT NULL,
	"workspace" uuid NOT NULL,
	CONSTRAINT "slugs_workspace_unique" UNIQUE("workspace")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"password_hash" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "clauses" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"reading_id" uuid NOT NULL,
	"ordinal" integer NOT NULL,
	"parent" integer,
	"kind" text NOT NULL,
	"label" text NOT NULL,
	"heading" text,
	"path" jsonb NOT NULL,
	"text" text NOT NULL,
	"body_start" integer NOT NULL,
	"lead_in" text,
	"stance" text,
	"page" integer,
	"last_page" integer,
	"lines" jsonb NOT NULL,
	"cells" jsonb,
	"anchor" text,
	"excluded" boolean DEFAULT false NOT NULL,
	CONSTRAINT "clauses_workspace_id_reading_id_ordinal_pk" PRIMARY KEY("workspace_id","reading_id","ordinal"),
	CONSTRAINT "clauses_id" UNIQUE("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "clauses" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "links" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"reading_id" uuid NOT NULL,
	"source" integer NOT NULL,
	"target" integer NOT NULL,
	"kind" text NOT NULL,
	"span_start" integer,
	"span_end" integer,
	CONSTRAINT "links_workspace_id_reading_id_source_target_kind_pk" PRIMARY KEY("workspace_id","reading_id","source","target","kind")
);
--> statement-breakpoint
ALTER TABLE "links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "readings" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"edition_id" uuid NOT NULL,
	"parser_version" integer NOT NULL,
	"name" text NOT NULL,
	"language" text,
	"pages" jsonb NOT NULL,
	"published" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "readings_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "readings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "generations" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"number" integer NOT NULL,
	"embedder" text NOT NULL,
	"term_rules" integer NOT NULL,
	"state" text NOT NULL,
	"error" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "generations_workspace_id_number_pk" PRIMARY KEY("workspace_id","number")
);
--> statement-breakpoint
ALTER TABLE "generations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "indexed_readings" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"reading_id" uuid NOT NULL,
	"generation" integer NOT NULL,
	"language" text,
	"passage_count" integer NOT NULL,
	"term_count" integer NOT NULL,
	"embedded" boolean NOT NULL,
	CONSTRAINT "indexed_readings_workspace_id_reading_id_generation_pk" PRIMARY KEY("workspace_id","reading_id","generation")
);
--> statement-breakpoint
ALTER TABLE "indexed_readings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "passages" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"reading_id" uuid NOT NULL,
	"ordinal" integer NOT NULL,
	"parts" jsonb NOT NULL,
	"context" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "passages_workspace_id_reading_id_ordinal_pk" PRIMARY KEY("workspace_id","reading_id","ordinal")
);
--> statement-breakpoint
ALTER TABLE "passages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "postings" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"reading_id" uuid NOT NULL,
	"generation" integer NOT NULL,
	"term" text NOT NULL,
	"entries" "bytea" NOT NULL,
	CONSTRAINT "postings_workspace_id_generation_term_reading_id_pk" PRIMARY KEY("workspace_id","generation","term","reading_id")
);
--> statement-breakpoint
ALTER TABLE "postings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vectors" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"reading_id" uuid NOT NULL,
	"generation" integer NOT NULL,
	"passage" integer NOT NULL,
	"text_hash" text NOT NULL,
	"dimensions" smallint NOT NULL,
	"embedding" halfvec NOT NULL,
	"graphed" boolean DEFAULT false NOT NULL,
	CONSTRAINT "vectors_workspace_id_reading_id_generation_passage_pk" PRIMARY KEY("workspace_id","reading_id","generation","passage")
);
--> statement-breakpoint
ALTER TABLE "vectors" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "customers" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" text NOT NULL,
	"name" text,
	"groups" text[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "customers_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "customers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "holdings" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"customer_id" text NOT NULL,
	"document_key" text NOT NULL,
	"starts_on" date NOT NULL,
	"ends_on" date,
	CONSTRAINT "holdings_workspace_id_customer_id_id_pk" PRIMARY KEY("workspace_id","customer_id","id")
);
--> statement-breakpoint
ALTER TABLE "holdings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "members" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "members_workspace_id_user_id_pk" PRIMARY KEY("workspace_id","user_id")
);
--> statement-breakpoint
ALTER TABLE "members" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "workspaces" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"slug" text NOT NULL,
	"name" text NOT NULL,
	"time_zone" text DEFAULT 'UTC' NOT NULL,
	"identity_secret" text NOT NULL,
	"sample" boolean DEFAULT false NOT NULL,
	"seeded" boolean DEFAULT false NOT NULL,
	"starters" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"contact_url" text,
	"synonyms" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "workspaces_workspace_id_pk" PRIMARY KEY("workspace_id")
);
--> statement-breakpoint
ALTER TABLE "workspaces" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "answers" ADD CONSTRAINT "answers_conversation" FOREIGN KEY ("workspace_id","conversation_id") REFERENCES "public"."conversations"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "citations" ADD CONSTRAINT "citations_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "citations" ADD CONSTRAINT "citations_clause" FOREIGN KEY ("workspace_id","clause_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audiences" ADD CONSTRAINT "audiences_document" FOREIGN KEY ("workspace_id","document_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "editions" ADD CONSTRAINT "editions_document" FOREIGN KEY ("workspace_id","document_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "clauses" ADD CONSTRAINT "clauses_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "links" ADD CONSTRAINT "links_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "readings" ADD CONSTRAINT "readings_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "indexed_readings" ADD CONSTRAINT "indexed_readings_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passages" ADD CONSTRAINT "passages_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vectors" ADD CONSTRAINT "vectors_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holdings" ADD CONSTRAINT "holdings_customer" FOREIGN KEY ("workspace_id","customer_id") REFERENCES "public"."customers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "answers_of_conversation" ON "answers" USING btree ("workspace_id","conversation_id","created_at");--> statement-breakpoint
CREATE INDEX "answers_of_subject" ON "answers" USING btree ("workspace_id","subject");--> statement-breakpoint
CREATE INDEX "citations_of_clause" ON "citations" USING btree ("workspace_id","clause_id");--> statement-breakpoint
CREATE INDEX "conversations_of_subject" ON "conversations" USING btree ("workspace_id","subject","created_at");--> statement-breakpoint
CREATE INDEX "audiences_documents" ON "audiences" USING btree ("workspace_id","audience","document_id");--> statement-breakpoint
CREATE INDEX "audiences_shared" ON "audiences" USING btree ("workspace_id","document_id") WHERE audience not like 'customer:%';--> statement-breakpoint
CREATE UNIQUE INDEX "documents_key" ON "documents" USING btree ("workspace_id","key") WHERE deleted_at is null;--> statement-breakpoint
CREATE INDEX "documents_newest" ON "documents" USING btree ("workspace_id","created_at","id");--> statement-breakpoint
CREATE INDEX "documents_source" ON "documents" USING btree ("workspace_id","source_id") WHERE source_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "editions_number" ON "editions" USING btree ("workspace_id","document_id","number");--> statement-breakpoint
CREATE UNIQUE INDEX "sources_url" ON "sources" USING btree ("workspace_id","url");--> statement-breakpoint
CREATE INDEX "api_keys_workspace_index" ON "api_keys" USING btree ("workspace");--> statement-breakpoint
CREATE INDEX "readings_of_edition" ON "readings" USING btree ("workspace_id","edition_id");--> statement-breakpoint
CREATE UNIQUE INDEX "generations_state" ON "generations" USING btree ("workspace_id","state") WHERE state <> 'dropped';--> statement-breakpoint
CREATE INDEX "indexed_readings_unembedded" ON "indexed_readings" USING btree ("workspace_id") WHERE not embedded;--> statement-breakpoint
CREATE INDEX "postings_of_reading" ON "postings" USING btree ("workspace_id","reading_id");--> statement-breakpoint
CREATE INDEX "vectors_ungraphed" ON "vectors" USING btree ("workspace_id","generation","reading_id") WHERE not graphed;--> statement-breakpoint
CREATE INDEX "members_user_id_index" ON "members" USING btree ("user_id");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "answers" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "citations" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "conversations" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "audiences" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "documents" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "editions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "sources" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "clauses" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "links" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "readings" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "generations" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "indexed_readings" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "passages" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "postings" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "vectors" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "customers" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "holdings" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "members" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "workspaces" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));