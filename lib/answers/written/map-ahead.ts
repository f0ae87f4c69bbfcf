/**
 * Starts `work` on each item as soon as the source gives it, and yields the results in order. So the generator writes on
 * while the judge reads, and neither spends the other's time.
 */
export async function* mapAhead<Item, Result>(
  source: AsyncIterator<Item>,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  type Step = { result: Promise<Result>; next: Promise<Step | null> };
  const pull = (): Promise<Step | null> =>
    later(source.next().then((item) => (item.done ? null : { result: later(work(item.value)), next: pull() })));
  for (let step = await pull(); step; step = await step.next) yield await step.result;
}

/** A promise whose failure is looked at when its turn comes, and is not unhandled until then. */
function later<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}
