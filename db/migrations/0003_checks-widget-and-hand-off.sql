CREATE TABLE "assistant_settings" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"settings" jsonb NOT NULL,
	CONSTRAINT "assistant_settings_workspace_id_pk" PRIMARY KEY("workspace_id")
);
--> statement-breakpoint
ALTER TABLE "assistant_settings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "rate_limits" (
	"key" text PRIMARY KEY NOT NULL,
	"points" integer DEFAULT 0 NOT NULL,
	"expire" bigint
);
--> statement-breakpoint
CREATE TABLE "token_days" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"day" date NOT NULL,
	"tokens" bigint NOT NULL,
	CONSTRAINT "token_days_workspace_id_day_pk" PRIMARY KEY("workspace_id","day")
);
--> statement-breakpoint
ALTER TABLE "token_days" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "feedback" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"answer_id" uuid NOT NULL,
	"rating" text NOT NULL,
	"reason" text,
	"comment" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "feedback_workspace_id_answer_id_pk" PRIMARY KEY("workspace_id","answer_id")
);
--> statement-breakpoint
ALTER TABLE "feedback" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "handoffs" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"conversation_id" uuid NOT NULL,
	"state" text DEFAULT 'open' NOT NULL,
	"name" text,
	"email" text,
	"phone" text,
	"message" text,
	"language" text,
	"reader" jsonb NOT NULL,
	"done_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "handoffs_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "handoffs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "turns" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"conversation_id" uuid NOT NULL,
	"request" jsonb NOT NULL,
	"leased_until" timestamp with time zone,
	"stopped_after" integer,
	"instead" text,
	"notices" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "turns_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "turns" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "deliveries" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"event" text NOT NULL,
	"handoff_id" uuid,
	"edition_id" uuid,
	"webhook_id" uuid,
	"mail_to" text,
	"state" text DEFAULT 'pending' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"error" text,
	"attempted_at" timestamp with time zone,
	"next_attempt_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "deliveries_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "deliveries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "webhooks" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"url" text NOT NULL,
	"secret" text NOT NULL,
	"host" text NOT NULL,
	"events" text[] NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "webhooks_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
ALTER TABLE "webhooks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "judge_trials" (
	"model" text NOT NULL,
	"address" text NOT NULL,
	"right" integer NOT NULL,
	"tried_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "judge_trials_model_address_pk" PRIMARY KEY("model","address")
);
--> statement-breakpoint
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
CREATE TABLE "conflicts" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"first_id" uuid NOT NULL,
	"second_id" uuid NOT NULL,
	"count" integer DEFAULT 1 NOT NULL,
	"reported_at" timestamp with time zone DEFAULT now() NOT NULL,
	"dismissed" boolean DEFAULT false NOT NULL,
	CONSTRAINT "conflicts_workspace_id_first_id_second_id_pk" PRIMARY KEY("workspace_id","first_id","second_id")
);
--> statement-breakpoint
ALTER TABLE "conflicts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "likenesses" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"later_id" uuid NOT NULL,
	"earlier_id" uuid NOT NULL,
	"share" real NOT NULL,
	"dismissed" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "likenesses_workspace_id_later_id_earlier_id_pk" PRIMARY KEY("workspace_id","later_id","earlier_id")
);
--> statement-breakpoint
ALTER TABLE "likenesses" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "printed_dates" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"edition_id" uuid NOT NULL,
	"days" date[] NOT NULL,
	"words" text NOT NULL,
	"page" integer,
	"dismissed" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "printed_dates_workspace_id_edition_id_pk" PRIMARY KEY("workspace_id","edition_id")
);
--> statement-breakpoint
ALTER TABLE "printed_dates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "sketches" (
	"workspace_id" uuid DEFAULT nullif(current_setting('fineprint.workspace', true), '')::uuid NOT NULL,
	"edition_id" uuid NOT NULL,
	"circle" integer NOT NULL,
	"minima" integer[] NOT NULL,
	"band_a" integer NOT NULL,
	"band_b" integer NOT NULL,
	"band_c" integer NOT NULL,
	"band_d" integer NOT NULL,
	"band_e" integer NOT NULL,
	"band_f" integer NOT NULL,
	"band_g" integer NOT NULL,
	"band_h" integer NOT NULL,
	CONSTRAINT "sketches_workspace_id_edition_id_pk" PRIMARY KEY("workspace_id","edition_id")
);
--> statement-breakpoint
ALTER TABLE "sketches" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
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
ALTER TABLE "answers" ADD COLUMN "replies" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "documents" ADD COLUMN "review_by" date;--> statement-breakpoint
ALTER TABLE "clauses" ADD COLUMN "flag" text;--> statement-breakpoint
ALTER TABLE "clauses" ADD COLUMN "settled" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "strictness" text DEFAULT 'balanced' NOT NULL;--> statement-breakpoint
ALTER TABLE "feedback" ADD CONSTRAINT "feedback_answer" FOREIGN KEY ("workspace_id","answer_id") REFERENCES "public"."answers"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "handoffs" ADD CONSTRAINT "handoffs_conversation" FOREIGN KEY ("workspace_id","conversation_id") REFERENCES "public"."conversations"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "turns" ADD CONSTRAINT "turns_conversation" FOREIGN KEY ("workspace_id","conversation_id") REFERENCES "public"."conversations"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_handoff" FOREIGN KEY ("workspace_id","handoff_id") REFERENCES "public"."handoffs"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_webhook" FOREIGN KEY ("workspace_id","webhook_id") REFERENCES "public"."webhooks"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mentions" ADD CONSTRAINT "mentions_reading" FOREIGN KEY ("workspace_id","reading_id") REFERENCES "public"."readings"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conflicts" ADD CONSTRAINT "conflicts_first" FOREIGN KEY ("workspace_id","first_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conflicts" ADD CONSTRAINT "conflicts_second" FOREIGN KEY ("workspace_id","second_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "likenesses" ADD CONSTRAINT "likenesses_later" FOREIGN KEY ("workspace_id","later_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "likenesses" ADD CONSTRAINT "likenesses_earlier" FOREIGN KEY ("workspace_id","earlier_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "printed_dates" ADD CONSTRAINT "printed_dates_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sketches" ADD CONSTRAINT "sketches_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "handoffs_by_state" ON "handoffs" USING btree ("workspace_id","state","created_at");--> statement-breakpoint
CREATE INDEX "handoffs_of_conversation" ON "handoffs" USING btree ("workspace_id","conversation_id");--> statement-breakpoint
CREATE UNIQUE INDEX "handoffs_one_open" ON "handoffs" USING btree ("workspace_id","conversation_id") WHERE state = 'open';--> statement-breakpoint
CREATE INDEX "turns_of_conversation" ON "turns" USING btree ("workspace_id","conversation_id","created_at");--> statement-breakpoint
CREATE INDEX "deliveries_of_handoff" ON "deliveries" USING btree ("workspace_id","handoff_id");--> statement-breakpoint
CREATE INDEX "deliveries_of_edition" ON "deliveries" USING btree ("workspace_id","edition_id");--> statement-breakpoint
CREATE INDEX "deliveries_of_webhook" ON "deliveries" USING btree ("workspace_id","webhook_id","attempted_at");--> statement-breakpoint
CREATE INDEX "mentions_of_key" ON "mentions" USING btree ("workspace_id","key","reading_id");--> statement-breakpoint
CREATE INDEX "conflicts_of_second" ON "conflicts" USING btree ("workspace_id","second_id");--> statement-breakpoint
CREATE INDEX "likenesses_of_earlier" ON "likenesses" USING btree ("workspace_id","earlier_id");--> statement-breakpoint
CREATE INDEX "likenesses_open" ON "likenesses" USING btree ("workspace_id","created_at") WHERE not dismissed;--> statement-breakpoint
CREATE INDEX "printed_dates_open" ON "printed_dates" USING btree ("workspace_id","created_at") WHERE not dismissed;--> statement-breakpoint
CREATE INDEX "sketches_band_0" ON "sketches" USING btree ("workspace_id","band_a","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_1" ON "sketches" USING btree ("workspace_id","band_b","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_2" ON "sketches" USING btree ("workspace_id","band_c","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_3" ON "sketches" USING btree ("workspace_id","band_d","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_4" ON "sketches" USING btree ("workspace_id","band_e","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_5" ON "sketches" USING btree ("workspace_id","band_f","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_6" ON "sketches" USING btree ("workspace_id","band_g","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_7" ON "sketches" USING btree ("workspace_id","band_h","circle");--> statement-breakpoint
CREATE INDEX "answers_newest" ON "answers" USING btree ("workspace_id","created_at","id");--> statement-breakpoint
CREATE INDEX "documents_review" ON "documents" USING btree ("workspace_id","review_by") WHERE review_by is not null;--> statement-breakpoint
CREATE INDEX "editions_failed" ON "editions" USING btree ("workspace_id","effective_from") WHERE status = 'failed';--> statement-breakpoint
CREATE INDEX "clauses_flagged" ON "clauses" USING btree ("workspace_id","settled","reading_id") WHERE flag is not null;--> statement-breakpoint
CREATE POLICY "own_workspace" ON "assistant_settings" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "token_days" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "feedback" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "handoffs" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "turns" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "deliveries" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "webhooks" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "mentions" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "conflicts" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "likenesses" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "printed_dates" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "sketches" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "widgets" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON assistant_settings, token_days, feedback, handoffs, turns, deliveries, webhooks, mentions, conflicts, likenesses, printed_dates, sketches, widgets TO fineprint_tenant;
