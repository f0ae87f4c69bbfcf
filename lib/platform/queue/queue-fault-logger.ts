import { log } from "@/lib/base/log";
import { outageOf } from "@/lib/base/outage";

const QUIET_MS = 10_000;

/** While the database is down, every one of a worker's polls fails, so an outage is told only now and then. */
export function queueFaultLogger(): (fault: object) => void {
  let toldAt = 0;
  return (fault) => {
    // The queue hands on a worker's error as a plain copy.
    const error = fault instanceof Error ? fault : Object.assign(new Error(), fault);
    const outage = outageOf(error);
    if (outage && Date.now() - toldAt < QUIET_MS) return;
    toldAt = Date.now();
    log.error({ err: outage ?? error }, "The job queue failed");
  };
}
