CREATE TABLE "judge_trials" (
	"model" text NOT NULL,
	"address" text NOT NULL,
	"right" integer NOT NULL,
	"tried_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "judge_trials_model_address_pk" PRIMARY KEY("model","address")
);
--> statement-breakpoint
ALTER TABLE "answers" ADD COLUMN "replies" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "strictness" text DEFAULT 'balanced' NOT NULL;