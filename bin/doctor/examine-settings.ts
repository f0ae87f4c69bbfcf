import { config, SETTING_NAMES } from "@/lib/base/config";
import { messageOf } from "@/lib/base/errors";
import type { Part } from "@/lib/insights/status/part";

/** What the launcher tells its children. */
const INTERNAL = ["FINEPRINT_LAUNCHER_PID", "FINEPRINT_STARTED_IN"];

/** A misspelt name does not stop a start, since another program may use it, but it is pointed out here. */
export function examineSettings(environment: Record<string, string | undefined>): { usable: boolean; part: Part } {
  const name = "Settings";
  const remedy = "See docs/configuration.md.";
  try {
    config(environment);
  } catch (error) {
    return { usable: false, part: { name, state: "fault", summary: messageOf(error), remedy } };
  }
  const known = [...SETTING_NAMES, ...INTERNAL];
  const unknown = Object.keys(environment).filter((each) => each.startsWith("FINEPRINT_") && !known.includes(each));
  const part: Part = unknown.length
    ? { name, state: "fault", summary: `Fineprint has no setting named ${unknown.join(" or ")}.`, remedy }
    : { name, state: "working", summary: `They are valid, and Node is ${process.version}.` };
  return { usable: true, part };
}
