import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { database } from "@/db/client";
import { members } from "@/db/schema/workspaces";
import { createFirstOwner, issueSetupToken } from "./first-owner";
import { registerWorkspace } from "./register-workspace";
import { memberForUser, verifyCredentials } from "./users";

/** Other files make users meanwhile. A temporary table of the same name hides them from this one transaction. */
const issueOnNewServer = () =>
  database().transaction(async (tx) => {
    await tx.execute(sql`create temporary table users (id uuid) on commit drop`);
    return issueSetupToken(tx);
  });

test("the set-up link makes one owner, once, whose membership is read on each request", async () => {
  const details = { email: " Owner@Example.com", password: "a long password", workspaceName: "Café Ünïon" };
  const replaced = await issueOnNewServer();
  const token = await issueOnNewServer();
  await expect(createFirstOwner({ ...details, token: replaced })).rejects.toMatchObject({ code: "forbidden" });
  await expect(createFirstOwner({ ...details, token, password: "short" })).rejects.toThrow(/at least 10 characters/);
  const tries = await Promise.allSettled(
    [1, 2].map((n) => createFirstOwner({ ...details, token, workspaceName: `Café Ünïon ${n}` })),
  );
  const made = tries.flatMap((each) => each.value ?? []);
  expect(made).toEqual([{ slug: expect.stringMatching(/^cafe-union-\d$/) }]);
  expect(await issueSetupToken()).toBeNull();

  expect(await verifyCredentials({ email: "owner@example.com", password: "another password" })).toBeNull();
  expect(await verifyCredentials({ email: "nobody@example.com", password: details.password })).toBeNull();
  const userId = await verifyCredentials({ email: "owner@example.com", password: details.password });
  expect((await memberForUser(userId, made[0].slug)).role).toBe("owner");
  const other = await registerWorkspace({ name: "Other" });
  await expect(memberForUser(userId, other.slug)).rejects.toMatchObject({ code: "not_found" });
  await database().delete(members).where(eq(members.userId, userId));
  await expect(memberForUser(userId, made[0].slug)).rejects.toMatchObject({ code: "not_found" });
});
