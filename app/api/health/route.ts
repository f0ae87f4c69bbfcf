import { respond } from "@/app/api/route-helpers/respond";
import { AppError } from "@/lib/base/errors";
import { countUnfinishedJobs } from "@/lib/platform/jobs";
import { countDownloads } from "@/lib/platform/model-states";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return respond(async () => {
    const counts = await Promise.all([countDownloads(), countUnfinishedJobs("update-index")]).catch(
      (cause: unknown) => {
        throw new AppError("unavailable", "The database does not answer.", { cause });
      },
    );
    return { pending: counts[0] + counts[1] };
  });
}
