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
ALTER TABLE "documents" ADD COLUMN "review_by" date;--> statement-breakpoint
ALTER TABLE "clauses" ADD COLUMN "flag" text;--> statement-breakpoint
ALTER TABLE "clauses" ADD COLUMN "settled" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "conflicts" ADD CONSTRAINT "conflicts_first" FOREIGN KEY ("workspace_id","first_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conflicts" ADD CONSTRAINT "conflicts_second" FOREIGN KEY ("workspace_id","second_id") REFERENCES "public"."clauses"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "likenesses" ADD CONSTRAINT "likenesses_later" FOREIGN KEY ("workspace_id","later_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "likenesses" ADD CONSTRAINT "likenesses_earlier" FOREIGN KEY ("workspace_id","earlier_id") REFERENCES "public"."documents"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "printed_dates" ADD CONSTRAINT "printed_dates_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sketches" ADD CONSTRAINT "sketches_edition" FOREIGN KEY ("workspace_id","edition_id") REFERENCES "public"."editions"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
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
CREATE INDEX "documents_review" ON "documents" USING btree ("workspace_id","review_by") WHERE review_by is not null;--> statement-breakpoint
CREATE INDEX "editions_failed" ON "editions" USING btree ("workspace_id","effective_from") WHERE status = 'failed';--> statement-breakpoint
CREATE INDEX "clauses_flagged" ON "clauses" USING btree ("workspace_id","settled","reading_id") WHERE flag is not null;--> statement-breakpoint
CREATE POLICY "own_workspace" ON "conflicts" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "likenesses" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "printed_dates" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
CREATE POLICY "own_workspace" ON "sketches" AS PERMISSIVE FOR ALL TO "fineprint_tenant" USING (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid)) WITH CHECK (workspace_id = (select nullif(current_setting('fineprint.workspace', true), '')::uuid));--> statement-breakpoint
GRANT SELECT, INSERT, UPDATE, DELETE ON conflicts, likenesses, printed_dates, sketches TO fineprint_tenant;
