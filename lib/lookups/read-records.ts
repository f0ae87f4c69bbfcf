// The console's form imports this file, so it must not import server code.
import type { Definition, Json, ShownField } from "@/db/schema/lookups";
import { cleanText } from "@/lib/base/text/clean-text";
import { oneLine } from "@/lib/base/text/lines";
import { failure } from "./calls/caller";
import { reportsError, reportsNotFound } from "./calls/parse-reply";
import type { InputValues, LookupRecord } from "./lookup";

const MOST_RECORDS = 10;
const MOST_VALUE_LENGTH = 1000;

/** `hasMore` is true if there were more than MOST_RECORDS rows. */
export type FoundRecords = { records: LookupRecord[]; hasMore: boolean };

type RecordLayout = Pick<Definition, "name" | "rowsPath" | "ownerPath" | "shown"> & { notFoundText?: string | null };

/**
 * Turns a reply into records, keeping only the customer's own rows and only the fields that may be shown. A reply of an
 * unexpected shape throws, because "nothing found" would wrongly tell a customer that they have no orders.
 */
export function readRecords(
  lookup: RecordLayout,
  reply: Json | undefined,
  customerId: string | null,
  values: InputValues,
): FoundRecords {
  const all = rowsOf(lookup, reply);
  const rows = ownRows(lookup, all, customerId);
  // A look-up without inputs should return the customer's own rows. If all belong to others, the system or the owner
  // field is misconfigured.
  if (all.length && !rows.length && !Object.keys(values).length)
    throw failure(`The reply has rows, but none with the customer's id at “${lookup.ownerPath}”.`);
  const made = { lookup: lookup.name, at: new Date().toISOString() };
  const records = rows.slice(0, MOST_RECORDS).map((row) => ({ ...made, ...readRow(lookup, row) }));
  return { records, hasMore: rows.length > MOST_RECORDS };
}

/**
 * Returns the reply's rows. It returns none only if the system says so explicitly: with an empty list, a null, or its
 * `notFoundText`.
 */
export function rowsOf({ rowsPath, notFoundText }: RecordLayout, reply: Json | undefined): Json[] {
  if (reply === undefined) return [];
  const found = valueAt(reply, rowsPath);
  const rows = Array.isArray(found) ? found : found === null || found === undefined ? [] : [found];
  if (!rows.length && reportsNotFound(reply, notFoundText)) return [];
  if (!rows.length && reportsError(reply))
    throw failure("The reply reports an error.", { detail: JSON.stringify(reply) });
  const place = rowsPath ? `at “${rowsPath}”` : "at its top";
  if (found === undefined) throw failure(`The reply has nothing ${place}.`);
  if (rows.some((row) => !row || typeof row !== "object"))
    throw failure(`The reply has neither a row nor a list of rows ${place}.`);
  return rows;
}

/**
 * Keeps the rows whose owner field equals the customer's id exactly, with no trimming or normalising. A null owner
 * matches nobody.
 */
export function ownRows(
  { ownerPath }: Pick<RecordLayout, "ownerPath">,
  rows: Json[],
  customerId: string | null,
): Json[] {
  if (!ownerPath) return rows;
  return rows.filter((row) => {
    const owner = valueAt(row, ownerPath);
    if (owner === null) return false;
    if (typeof owner === "string" || Number.isSafeInteger(owner)) return String(owner) === customerId;
    throw failure(`A row has no customer's id at “${ownerPath}”.`);
  });
}

function readRow({ shown }: RecordLayout, row: Json): Pick<LookupRecord, "fields" | "passage"> {
  if (shown.kind === "fields") {
    const fields = shown.fields.flatMap((field) => fieldOf(row, field));
    if (!fields.length) throw failure("A row has none of the fields that are to be shown.");
    return { fields };
  }
  const [title, text, url] = [textAt(row, shown.titlePath), textAt(row, shown.textPath), valueAt(row, shown.urlPath)];
  if (!text) throw failure(`A row has no text at “${shown.textPath}”.`);
  const isLink = typeof url === "string" && url.length <= 2000 && /^https?:\/\//i.test(url) && URL.canParse(url);
  return { fields: [], passage: { title, text, url: isLink ? new URL(url).href : null } };
}

function valueAt(value: Json, path: string): Json | undefined {
  return (path ? path.split(".") : []).reduce<Json | undefined>(
    (at, key) => (at && typeof at === "object" && Object.hasOwn(at, key) ? Reflect.get(at, key) : undefined),
    value,
  );
}

/**
 * Returns a scalar, or a list of scalars, as text. An object gives an empty string, because it may contain fields that
 * the editor did not choose to show.
 */
export function textAt(row: Json, path: string): string {
  const parts = [valueAt(row, path) ?? []].flat().filter((part) => part !== null);
  if (parts.some((part) => typeof part === "object")) return "";
  const text = oneLine(parts.join(", ")).trim();
  if (text.length <= MOST_VALUE_LENGTH) return cleanText(text);
  // Cut at a space, because a truncated number would be a wrong number.
  const end = text.lastIndexOf(" ", MOST_VALUE_LENGTH);
  return cleanText(`${text.slice(0, end > MOST_VALUE_LENGTH / 2 ? end : MOST_VALUE_LENGTH)}…`);
}

function fieldOf(row: Json, { path, ...field }: ShownField): LookupRecord["fields"] {
  const value = textAt(row, path);
  return value ? [{ ...field, value }] : [];
}
