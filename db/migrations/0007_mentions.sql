CREATE TABLE "mentions" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"reading_id" uuid NOT NULL,
	"source" integer NOT NULL,
	"key" text NOT NULL,
	"kind" text NOT NULL,
	"document" text,
	CONSTRAINT "mentions_workspace_id_reading_id_source_key_pk" PRIMARY KEY("workspace_id","reading_id","source","key")
);
--> statement-breakpoint
ALTER TABLE "mentions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "mentions" ADD CONSTRAINT "mentions_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "mentions_of_key" ON "mentions" USING btree ("workspace_id","key","reading_id");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "mentions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON mentions TO fineprint_tenant;
