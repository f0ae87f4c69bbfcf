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
ALTER TABLE "cited_documents" ADD CONSTRAINT "cited_documents_document" FOREIGN KEY ("workspace_id","document_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "curated_answers" ADD CONSTRAINT "curated_answers_document" FOREIGN KEY ("workspace_id","id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "curated_questions" ADD CONSTRAINT "curated_questions_answer" FOREIGN KEY ("workspace_id","curated_id") REFERENCES "public"."curated_answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "gap_questions" ADD CONSTRAINT "gap_questions_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grounds" ADD CONSTRAINT "grounds_answer" FOREIGN KEY ("workspace_id","curated_id") REFERENCES "public"."curated_answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tallies" ADD CONSTRAINT "tallies_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "curated_answers_newest" ON "curated_answers" USING btree ("workspace_id","created_at","id");--> statement-breakpoint
CREATE INDEX "gap_questions_of_gap" ON "gap_questions" USING btree ("workspace_id","gap_id","created_at");--> statement-breakpoint
CREATE INDEX "gap_questions_by_embedder" ON "gap_questions" USING btree ("workspace_id","embedder","created_at");--> statement-breakpoint
CREATE INDEX "tallies_by_time" ON "tallies" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "cited_documents" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "curated_answers" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "curated_questions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "gap_questions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "grounds" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "tallies" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON cited_documents, curated_answers, curated_questions, gap_questions, grounds, tallies TO fineprint_tenant;
