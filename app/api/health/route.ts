import { respond } from "@/app/api/route-helpers/respond";
import { describeJudge } from "@/lib/answers/judge/describe-judge";
import { Outage } from "@/lib/base/outage";
import { countUnfinishedJobs } from "@/lib/platform/jobs";
import { countDownloads } from "@/lib/platform/model-states";
import { openWork } from "@/lib/platform/serving/open-work";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return respond(async () => {
    if (openWork.isStopping) throw new Outage("This web process is stopping.");
    const counts = await Promise.all([countDownloads(), countUnfinishedJobs("update-index"), describeJudge()]).catch(
      (cause: unknown) => {
        throw new Outage("The database does not answer.", { cause });
      },
    );
    const [downloads, rebuilds, judge] = counts;
    // The judge is pending from the start, though its download waits for the samples.
    return { pending: Math.max(downloads, Number(judge.state === "waiting")) + rebuilds };
  });
}
