CREATE TABLE "model_connections" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"provider" text NOT NULL,
	"model" text NOT NULL,
	"url" text,
	"sealed_key" text,
	"allow_local" boolean NOT NULL,
	"trial_id" uuid,
	"progress" real DEFAULT 0 NOT NULL,
	"result" jsonb,
	"tried_at" timestamp with time zone,
	"error" text,
	CONSTRAINT "model_connections_workspace_id_pk" PRIMARY KEY("workspace_id")
);
--> statement-breakpoint
ALTER TABLE "model_connections" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "first_owner" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE POLICY "own_workspace" ON "model_connections" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON model_connections TO fineprint_tenant;--> statement-breakpoint
-- The set-up link makes the first user and their workspace in one transaction, and nothing else does.
UPDATE users SET first_owner = true
WHERE created_at = (SELECT min(created_at) FROM users) AND created_at IN (SELECT created_at FROM workspaces);
