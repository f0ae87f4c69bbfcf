import { bringUpToDate } from "@/bin/launcher/open-database";
import { withDatabase } from "@/bin/launcher/reach-database";
import { readSchemaState } from "@/db/schema-state";
import { report } from "./report";

export function migrate({ json }: { json?: boolean }): Promise<void> {
  const work = async (): Promise<void> => {
    const { applied: from, known: to } = await readSchemaState();
    await bringUpToDate();
    const text = from === to ? "The database is up to date." : `The database went from version ${from} to ${to}.`;
    await report(json, { from, to }, text);
  };
  return withDatabase(work, { asItIs: true });
}
