import { asc, eq } from "drizzle-orm";
import { database } from "@/db/client";
import { slugs } from "@/db/schema/global";
import { workspaces } from "@/db/schema/workspaces";
import { AppError } from "@/lib/base/errors";
import { operatorMember } from "./operator";
import type { Member } from "./scopes";

const MOST_NAMED = 20;

/** The workspace that a command means: the one named, else the only one besides the sample. */
export async function chooseWorkspace(slug: string | undefined): Promise<Member> {
  const all = await database()
    .select({ slug: slugs.slug, sample: workspaces.sample })
    .from(slugs)
    .innerJoin(workspaces, eq(workspaces.workspaceId, slugs.workspace))
    .orderBy(asc(slugs.slug));
  const own = all.filter(({ sample }) => !sample);
  const wanted = slug ?? (own.length === 1 ? own[0]?.slug : undefined);
  const member = wanted ? await operatorMember(wanted) : null;
  if (member) return member;

  if (!all.length)
    throw new AppError(
      "not_found",
      "There is no workspace yet. Run `fineprint start`, and open the link that it prints.",
    );
  const names = all.slice(0, MOST_NAMED).map((each) => each.slug);
  const choices = `Give --workspace one of: ${names.join(", ")}${all.length > MOST_NAMED ? " and others" : ""}.`;
  throw new AppError("not_found", slug ? `There is no workspace "${slug}". ${choices}` : choices);
}
