import type { Member } from "@/lib/access/scopes";
import { describeJudge, type JudgeStatus } from "@/lib/answers/judge/describe-judge";
import { describeQueue, type QueueLine } from "@/lib/platform/describe-queue";
import { countLiveWorkers } from "@/lib/platform/worker-beat";
import { describeGenerator } from "./describe-generator";
import { describeModels } from "./describe-models";
import { describeMail, describeSignIn, describeStorage } from "./describe-server";
import { describeJobs, describeWorker } from "./describe-work";
import type { Part } from "./part";

export type Status = { parts: Part[]; jobs: QueueLine[] };

/** What every member may know of the server. It holds no key, and nothing of another workspace. */
export async function describeStatus(member: Member): Promise<Status> {
  const [models, generator, judge, workers, jobs, mail, storage] = await Promise.all([
    describeModels(member),
    describeGenerator(member),
    describeJudge().then(judgePart),
    countLiveWorkers(),
    describeQueue(member),
    describeMail(member),
    describeStorage(),
  ]);
  const work = [describeWorker(workers), describeJobs(jobs, workers)];
  return { parts: [...models, generator, judge, ...work, mail, storage, ...describeSignIn()], jobs };
}

function judgePart({ kind, state, message: summary }: JudgeStatus): Part {
  if (state !== "failed") return { name: "Judge", state: state === "ready" ? "working" : state, summary };
  const remedy =
    kind === "local"
      ? "The operator should check `FINEPRINT_LOCAL_JUDGE`, and that the server can fetch it."
      : "The operator should check the judge's model, address and key, and then run `fineprint eval --trial`.";
  return { name: "Judge", state: "fault", summary, remedy };
}
