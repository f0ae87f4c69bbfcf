import { join } from "node:path";
import { timeFirstSentence } from "@/bench/running/workspace-client";
import { projectRoot } from "@/bin/launcher/project";
import type { Member } from "@/lib/access/scopes";
import { uploadDocument } from "@/lib/documents/upload-document";
import { uploadForm } from "@/lib/documents/upload-form";
import { waitUntilRead } from "@/lib/documents/wait-until-read";
import { everyNth, readSet } from "@/lib/evaluation/read-set";
import { TEMPLATE_KEY } from "./fill-workspace";

const TEMPLATE = "# Schedule\n\n## Limits\n\nThe most that we pay is £2,000.\n\n## Excess\n\nYou pay the first £100.\n";

/** Has the running product write the rows that are then copied: a small document, and answers to the sample questions. */
export async function seedWorkspace(base: string, owner: Member): Promise<void> {
  await uploadDocument(owner, uploadForm("schedule.md", TEMPLATE, { key: TEMPLATE_KEY }));
  await waitUntilRead(owner);
  const { questions } = await readSet(join(projectRoot, "samples"));
  const distinct = [...new Set(questions.flatMap(({ question, history }) => (history ? [] : question)))];
  for (const question of everyNth(distinct, 2)) await timeFirstSentence(base, question);
}
