import { useEffect, useRef, useState } from "react";
import { callAction } from "@/components/admin/call-action";
import type { Outcome } from "@/components/admin/outcome";
import { useLeaveWarning } from "@/components/admin/use-leave-warning";
import type { BulkStep } from "@/lib/documents/bulk/work-through";

type TakeStep = (cursor?: string) => Promise<Outcome<BulkStep>>;

type BulkRun = {
  /** The steps so far, added up. Absent until the first has come back. */
  total: BulkStep | undefined;
  running: boolean;
  /** It has been asked to stop, and the step under way is not back yet. */
  stopping: boolean;
  error: string | undefined;
  start: (takeStep: TakeStep) => void;
  /** Goes on after a stop or a failure. */
  resume: () => void;
  stop: () => void;
};

function sum(total: BulkStep | undefined, step: BulkStep): BulkStep {
  if (!total) return step;
  return {
    changed: total.changed + step.changed,
    unchanged: total.unchanged + step.unchanged,
    refused: total.refused.concat(step.refused),
    nextCursor: step.nextCursor,
  };
}

/** Asks the server for one step of a bulk change after another. */
export function useBulkRun(): BulkRun {
  const [total, setTotal] = useState<BulkStep>();
  const [running, setRunning] = useState(false);
  const [stopping, setStopping] = useState(false);
  const [error, setError] = useState<string>();
  const wanted = useRef(false);
  const stepper = useRef<TakeStep>(undefined);
  useLeaveWarning(running);
  useEffect(
    () => () => {
      wanted.current = false;
    },
    [],
  );

  async function run(takeStep: TakeStep): Promise<void> {
    stepper.current = takeStep;
    wanted.current = true;
    setError(undefined);
    setRunning(true);
    let soFar = total;
    do {
      const cursor = soFar?.nextCursor ?? undefined;
      const outcome = await callAction(() => takeStep(cursor));
      if (!outcome.ok) {
        setError(outcome.error);
        break;
      }
      soFar = sum(soFar, outcome.value);
      setTotal(soFar);
    } while (wanted.current && soFar.nextCursor);
    setRunning(false);
    setStopping(false);
  }

  return {
    total,
    running,
    stopping,
    error,
    start: run,
    resume: () => stepper.current && run(stepper.current),
    stop() {
      wanted.current = false;
      setStopping(true);
    },
  };
}
