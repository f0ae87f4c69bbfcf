ALTER TABLE "workspaces" ADD COLUMN "embedder_chosen" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- Until now, only the audit log recorded that a member had chosen the embedder.
UPDATE workspaces SET embedder_chosen = true
WHERE workspace_id IN (SELECT workspace_id FROM audit_entries WHERE area = 'settings' AND action = 'Changed the embedder');
