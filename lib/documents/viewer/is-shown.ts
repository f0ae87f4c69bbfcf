import { type SQL, sql } from "drizzle-orm";
import { clauses } from "@/db/schema/readings";
import type { Viewer } from "./find-reading";

/** Flagged words are for members alone until they are allowed, or the viewer would print what the file hides. */
export function isShownTo(viewer: Viewer): SQL | undefined {
  return viewer.kind === "member" ? undefined : sql`(${clauses.flag} is null or not ${clauses.excluded})`;
}
