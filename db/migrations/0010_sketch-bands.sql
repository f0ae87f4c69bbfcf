DROP INDEX "sketches_band_0";--> statement-breakpoint
DROP INDEX "sketches_band_1";--> statement-breakpoint
DROP INDEX "sketches_band_2";--> statement-breakpoint
DROP INDEX "sketches_band_3";--> statement-breakpoint
DROP INDEX "sketches_band_4";--> statement-breakpoint
DROP INDEX "sketches_band_5";--> statement-breakpoint
DROP INDEX "sketches_band_6";--> statement-breakpoint
DROP INDEX "sketches_band_7";--> statement-breakpoint
CREATE INDEX "sketches_band_0" ON "sketches" USING btree ("workspace_id","band_a","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_1" ON "sketches" USING btree ("workspace_id","band_b","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_2" ON "sketches" USING btree ("workspace_id","band_c","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_3" ON "sketches" USING btree ("workspace_id","band_d","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_4" ON "sketches" USING btree ("workspace_id","band_e","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_5" ON "sketches" USING btree ("workspace_id","band_f","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_6" ON "sketches" USING btree ("workspace_id","band_g","circle");--> statement-breakpoint
CREATE INDEX "sketches_band_7" ON "sketches" USING btree ("workspace_id","band_h","circle");