import { Command } from "commander";
import { isAppError } from "@/lib/base/errors";
import type { EvalOptions } from "./commands/eval";

// An empty variable counts as unset, but the OpenAI library reads this one itself, and throws as it loads.
if (!process.env.OPENAI_BASE_URL?.trim()) delete process.env.OPENAI_BASE_URL;

const program = new Command("fineprint").description(
  "Answers customers from the wording that applies to them, and shows the clause.",
);

// Commands load late, so that a wrong setting is reported as a sentence and `--help` is quick.
program
  .command("start")
  .description("run the database, the worker and the web server")
  .option("--dev", "reload when the source changes")
  .action(async (options: { dev?: boolean }) => (await import("./commands/start")).start(options));

program
  .command("eval")
  .description("score every stage on a folder of documents and labelled questions, or the judge on labelled claims")
  .argument("[folder]", "holds documents/ and questions.jsonl, or claims.jsonl")
  .option("--trial", "give the generator its trial as the judge again, and store the result")
  .option("--json", "print the report as JSON")
  .option("--every <n>", "take only every nth question or claim", "1")
  .option(
    "--floor <measure=percent>",
    "exit with 2 when a mean is lower; may be repeated",
    (floor: string, earlier: string[] = []) => [...earlier, floor],
  )
  .action(async (folder: string | undefined, options: EvalOptions) => {
    process.exitCode = await (await import("./commands/eval")).evaluate(folder, options);
  });

try {
  await program.parseAsync();
  process.exit();
} catch (error) {
  console.error(isAppError(error) ? error.message : error);
  process.exit(1);
}
