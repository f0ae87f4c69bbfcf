import { config } from "@/lib/base/config";
import { obtainModel } from "@/lib/search/obtain-model";
import { progressStream } from "./say";

/** Fetches the two models that a first question needs, with progress. The start goes on without one that fails. */
export async function fetchModels(): Promise<void> {
  const { FINEPRINT_EMBEDDER, FINEPRINT_RERANKER } = config();
  const wanted = [
    { name: FINEPRINT_EMBEDDER, role: "embedder", without: "Search goes by keyword" },
    { name: FINEPRINT_RERANKER, role: "reranker", without: "Results are not reranked" },
  ] as const;
  const stream = progressStream();
  const { isTTY } = stream;
  for (const { name, role, without } of wanted) {
    let shown = "";
    const failure = await obtainModel(name, role, ({ stage, share }) => {
      // A terminal's line is redrawn; a log gets one for each quarter.
      const step = isTTY ? 1 : 25;
      const line =
        stage === "converting"
          ? `Converting ${name}`
          : `Downloading ${name}: ${Math.floor((share * 100) / step) * step}%`;
      if (line !== shown) stream.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
      shown = line;
    });
    if (shown && isTTY) stream.write("\n");
    if (failure) console.error(`${failure}\n${without} until it arrives; Fineprint tries again every minute.`);
  }
}
