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
ALTER TABLE "editions" ADD COLUMN "withdrawn_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "editions" ADD COLUMN "draft_title" text;--> statement-breakpoint
ALTER TABLE "editions" ADD COLUMN "draft_review_by" date;--> statement-breakpoint
ALTER TABLE "preview_answers" ADD CONSTRAINT "preview_answers_preview" FOREIGN KEY ("workspace_id","preview_id") REFERENCES "public"."previews"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "preview_answers" ADD CONSTRAINT "preview_answers_question" FOREIGN KEY ("workspace_id","question_id") REFERENCES "public"."saved_questions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "previews" ADD CONSTRAINT "previews_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "preview_answers_of_question" ON "preview_answers" USING btree ("workspace_id","question_id");--> statement-breakpoint
CREATE UNIQUE INDEX "previews_of_edition" ON "previews" USING btree ("workspace_id","edition_id");--> statement-breakpoint
CREATE INDEX "holdings_of_document" ON "holdings" USING btree ("workspace_id","document_key","starts_on");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "preview_answers" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "previews" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON preview_answers, previews TO fineprint_tenant;
