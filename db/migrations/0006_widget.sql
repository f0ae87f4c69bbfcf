CREATE TABLE "widgets" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"accent" text,
	"position" text DEFAULT 'right' NOT NULL,
	"greeting" text,
	"tone" text DEFAULT 'neutral' NOT NULL,
	"logo" text,
	"allowed_origins" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"require_identity" boolean DEFAULT false NOT NULL,
	"previous_secret" text,
	"previous_secret_ends_at" timestamp with time zone,
	CONSTRAINT "widgets_workspace_id_pk" PRIMARY KEY("workspace_id")
);
--> statement-breakpoint
ALTER TABLE "widgets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE POLICY "own_workspace" ON "widgets" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON widgets TO fineprint_tenant;
