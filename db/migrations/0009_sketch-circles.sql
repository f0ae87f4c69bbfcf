DROP INDEX "sketches_band_0";--> statement-breakpoint
DROP INDEX "sketches_band_1";--> statement-breakpoint
DROP INDEX "sketches_band_2";--> statement-breakpoint
DROP INDEX "sketches_band_3";--> statement-breakpoint
DROP INDEX "sketches_band_4";--> statement-breakpoint
DROP INDEX "sketches_band_5";--> statement-breakpoint
DROP INDEX "sketches_band_6";--> statement-breakpoint
DROP INDEX "sketches_band_7";--> statement-breakpoint
CREATE INDEX "sketches_band_0" ON "sketches" USING btree ("workspace_id","circle","band_a");--> statement-breakpoint
CREATE INDEX "sketches_band_1" ON "sketches" USING btree ("workspace_id","circle","band_b");--> statement-breakpoint
CREATE INDEX "sketches_band_2" ON "sketches" USING btree ("workspace_id","circle","band_c");--> statement-breakpoint
CREATE INDEX "sketches_band_3" ON "sketches" USING btree ("workspace_id","circle","band_d");--> statement-breakpoint
CREATE INDEX "sketches_band_4" ON "sketches" USING btree ("workspace_id","circle","band_e");--> statement-breakpoint
CREATE INDEX "sketches_band_5" ON "sketches" USING btree ("workspace_id","circle","band_f");--> statement-breakpoint
CREATE INDEX "sketches_band_6" ON "sketches" USING btree ("workspace_id","circle","band_g");--> statement-breakpoint
CREATE INDEX "sketches_band_7" ON "sketches" USING btree ("workspace_id","circle","band_h");