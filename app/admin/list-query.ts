import { redirect } from "next/navigation";
import { hasCode } from "@/lib/base/errors";

export type SearchParams = Record<string, string | string[] | undefined>;

/** The values of a list's address under these names. An empty one is left out, and a repeated one counts once. */
export function pickQuery<Name extends string>(
  query: SearchParams,
  names: readonly Name[],
): Partial<Record<Name, string>> {
  const entries = names.map((name) => [name, [query[name]].flat()[0]?.trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export function addressWith(path: string, values: Record<string, string | null | undefined>): string {
  const query = new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size ? `${path}?${query}` : path;
}

/** For `catch`: an address that was mistyped, or whose cursor is of another order, leads to one that works. */
export function redirectIfInvalid(address: string): (error: unknown) => never {
  return (error) => {
    if (hasCode(error, "invalid_request")) redirect(address);
    throw error;
  };
}
