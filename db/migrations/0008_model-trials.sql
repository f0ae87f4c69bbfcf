CREATE TABLE "model_trials" (
	"model" text NOT NULL,
	"address" text NOT NULL,
	"role" text NOT NULL,
	"result" jsonb NOT NULL,
	"tried_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "model_trials_model_address_role_pk" PRIMARY KEY("model","address","role")
);
--> statement-breakpoint
DROP TABLE "judge_trials" CASCADE;