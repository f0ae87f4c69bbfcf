// Tables that belong to no workspace. The tenant role has no grant on them.
import { index, integer, pgTable, primaryKey, real, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { createdColumn } from "./tenancy";

export const users = pgTable("users", {
  id: uuid().primaryKey().defaultRandom(),
  email: text().notNull().unique(),
  passwordHash: text().notNull(),
  ...createdColumn,
});

export const slugs = pgTable("slugs", {
  slug: text().primaryKey(),
  workspace: uuid().notNull().unique(),
});

export const apiKeys = pgTable(
  "api_keys",
  {
    id: uuid().primaryKey().defaultRandom(),
    hash: text().notNull().unique(),
    workspace: uuid().notNull(),
    name: text().notNull(),
    /** The key's last characters, by which people tell keys apart. */
    hint: text().notNull(),
    ...createdColumn,
  },
  (table) => [index().on(table.workspace)],
);

export const setupTokens = pgTable("setup_tokens", { hash: text().primaryKey(), ...createdColumn });

export const modelStates = pgTable("model_states", {
  name: text().primaryKey(),
  state: text({ enum: ["fetching", "ready", "failed"] }).notNull(),
  progress: real().notNull().default(0),
  error: text(),
  updatedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

/** How a model did as a judge, on the claims in lib/answers/judge/trial-claims.ts. */
export const judgeTrials = pgTable(
  "judge_trials",
  {
    model: text().notNull(),
    address: text().notNull(),
    right: integer().notNull(),
    triedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.model, table.address] })],
);
