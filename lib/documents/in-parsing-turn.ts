/**
 * While some documents wait for the database, others keep the embedder busy. Only two are parsed at once, because
 * each parser is a process with memory of its own.
 */
export const RUNS_AT_ONCE = 4;
const PARSERS = 2;

const parsing = { count: 0, waiting: [] as (() => void)[] };

export async function inParsingTurn<Result>(parse: () => Promise<Result>): Promise<Result> {
  if (parsing.count < PARSERS) parsing.count++;
  else await new Promise<void>((resolve) => parsing.waiting.push(resolve));
  try {
    return await parse();
  } finally {
    const next = parsing.waiting.shift();
    if (next) next();
    else parsing.count--;
  }
}
