CREATE EXTENSION IF NOT EXISTS vector;--> statement-breakpoint
-- Roles belong to the whole server, so another database may have made this one, or be making it now.
DO $$ BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'fineprint_tenant') THEN
    CREATE ROLE fineprint_tenant NOLOGIN NOBYPASSRLS;
  END IF;
EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
END $$;--> statement-breakpoint
DO $$ BEGIN
  IF NOT pg_has_role('fineprint_tenant', 'SET') THEN
    GRANT fineprint_tenant TO CURRENT_USER;
  END IF;
END $$;
