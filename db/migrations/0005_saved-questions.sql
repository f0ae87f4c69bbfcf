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
ALTER TABLE "quality_results" ADD CONSTRAINT "quality_results_run" FOREIGN KEY ("workspace_id","run_id") REFERENCES "public"."quality_runs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quality_results" ADD CONSTRAINT "quality_results_question" FOREIGN KEY ("workspace_id","question_id") REFERENCES "public"."saved_questions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "right_clauses" ADD CONSTRAINT "right_clauses_question" FOREIGN KEY ("workspace_id","question_id") REFERENCES "public"."saved_questions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "right_clauses" ADD CONSTRAINT "right_clauses_clause" FOREIGN KEY ("workspace_id","clause_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "saved_questions" ADD CONSTRAINT "saved_questions_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "quality_results_of_question" ON "quality_results" USING btree ("workspace_id","question_id");--> statement-breakpoint
CREATE UNIQUE INDEX "quality_runs_one_running" ON "quality_runs" USING btree ("workspace_id") WHERE state = 'running';--> statement-breakpoint
CREATE INDEX "right_clauses_of_clause" ON "right_clauses" USING btree ("workspace_id","clause_id");--> statement-breakpoint
CREATE UNIQUE INDEX "saved_questions_of_answer" ON "saved_questions" USING btree ("workspace_id","answer_id");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quality_results" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "quality_runs" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "right_clauses" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "saved_questions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON quality_results, quality_runs, right_clauses, saved_questions TO fineprint_tenant;
