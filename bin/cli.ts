import { Command } from "commander";
import { isAppError } from "@/lib/base/errors";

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

try {
  await program.parseAsync();
  process.exit(0);
} catch (error) {
  console.error(isAppError(error) ? error.message : error);
  process.exit(1);
}
