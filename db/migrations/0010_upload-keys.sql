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
ALTER TABLE "upload_key_files" ADD CONSTRAINT "upload_key_files_key" FOREIGN KEY ("workspace_id","key") REFERENCES "public"."upload_keys"("workspace_id","key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "upload_keys_oldest" ON "upload_keys" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE POLICY "own_workspace" ON "upload_key_files" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "upload_keys" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON upload_key_files, upload_keys TO fineprint_tenant;
