"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { dismissGap } from "@/lib/insights/gaps/dismiss-gap";

export async function setGapDismissed(slug: string, id: string, dismissed: boolean): Promise<Outcome> {
  return actAsMember(slug, (member) => dismissGap(member, id, dismissed));
}
