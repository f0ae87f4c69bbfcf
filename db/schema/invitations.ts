import { index, pgTable, primaryKey, text, timestamp, unique, uuid } from "drizzle-orm/pg-core";
import { createdColumn, idColumn, tenantColumn, tenantPolicy } from "./tenancy";

/** A row goes when its invitation is accepted or revoked. */
export const invitations = pgTable(
  "invitations",
  {
    ...tenantColumn,
    ...idColumn,
    email: text().notNull(),
    role: text({ enum: ["owner", "editor", "agent"] }).notNull(),
    /** Of the link that the inviter is shown. */
    linkHash: text().notNull(),
    /** Of the link in the mail, which the inviter never sees, and which therefore proves the address. */
    mailHash: text().notNull(),
    /** Null when it was the operator. */
    invitedBy: uuid(),
    expiresAt: timestamp({ withTimezone: true }).notNull(),
    ...createdColumn,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    unique("invitations_one_an_address").on(table.workspaceId, table.email),
    index("invitations_by_link").on(table.linkHash),
    index("invitations_by_mail").on(table.mailHash),
    tenantPolicy(),
  ],
);
