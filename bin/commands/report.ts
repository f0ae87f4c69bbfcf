/** The exit code of a command that ran, and whose result is not all that was hoped for. A fault exits with 1. */
export const FELL_SHORT = 2;

/** Prints a command's result. A pipe takes a long text in parts, and the process must not end before the last. */
export async function report(json: boolean | undefined, result: unknown, text: string): Promise<void> {
  const output = json ? JSON.stringify(result, null, 2) : text;
  await new Promise((written) => process.stdout.write(`${output}\n`, written));
}
