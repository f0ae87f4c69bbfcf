import { respond } from "@/app/api/route-helpers/respond";
import { describeJudge } from "@/lib/answers/judge/describe-judge";
import { AppError } from "@/lib/base/errors";
import { countUnfinishedJobs } from "@/lib/platform/jobs";
import { countDownloads } from "@/lib/platform/model-states";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return respond(async () => {
    const counts = await Promise.all([countDownloads(), countUnfinishedJobs("update-index"), describeJudge()]).catch(
      (cause: unknown) => {
        throw new AppError("unavailable", "The database does not answer.", { cause });
      },
    );
    const [downloads, rebuilds, judge] = counts;
    // The judge is pending from the start, though its download waits for the samples.
    return { pending: Math.max(downloads, Number(judge.state === "waiting")) + rebuilds };
  });
}
