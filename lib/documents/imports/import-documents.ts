import { setImmediate as nextTurn } from "node:timers/promises";
import { type Member, requireRole } from "@/lib/access/scopes";
import { batches } from "@/lib/base/batches";
import { addTo } from "@/lib/base/group-by";
import { validate } from "@/lib/base/validate";
import { type ImportReport, makeImportReport, type RowResult } from "@/lib/formats/sheets/import-report";
import { importOptionsSchema, PART_MILLISECONDS } from "@/lib/workspaces/imports/import-options";
import { failedRow, nameSome, refuseRow } from "@/lib/workspaces/imports/read-cells";
import type { DateOrder } from "@/lib/workspaces/imports/read-day";
import { listGroups } from "@/lib/workspaces/list-groups";
import { listProducts } from "@/lib/workspaces/list-products";
import { fileFinder } from "./file-finder";
import { importDocument } from "./import-document";
import { type Bundle, openBundle } from "./open-bundle";
import { readKnown } from "./read-known";
import { type ManifestRow, readManifestFields } from "./read-manifest-row";

/** Keys to a look-up. */
const BATCH = 200;

/**
 * Imports a ZIP of documents by its manifest. A dry run is the same work, less the writing. After `milliseconds` it
 * reports on the part that is done, and the caller sends the file again for the rest. All the rows of a key go together.
 */
export async function importDocuments(
  member: Member,
  bytes: Uint8Array,
  options: unknown,
  milliseconds = PART_MILLISECONDS,
): Promise<ImportReport> {
  requireRole(member, "editor");
  const { dryRun, dateOrder, from } = validate(importOptionsSchema, options);
  const bundle = await openBundle(bytes);
  const { documents, failed, notes } = await readRows(member, bundle, dateOrder);
  const results = from ? [] : failed;
  const report = (): ImportReport => makeImportReport(bundle.table, results, { dryRun, notes });

  const deadline = Date.now() + milliseconds;
  let done = from;
  for (const batch of batches(documents.slice(from), BATCH)) {
    const known = await readKnown(
      member,
      batch.flatMap(([, rows]) => rows),
    );
    for (const [key, rows] of batch) {
      for (const result of await importDocument(member, rows, known.documents.get(key), known.customers, dryRun))
        results.push(result);
      if (++done < documents.length && Date.now() >= deadline)
        return { ...report(), unfinished: { done, of: documents.length } };
    }
  }
  return report();
}

type Rows = { documents: [key: string, rows: ManifestRow[]][]; failed: RowResult[]; notes: string[] };

async function readRows(member: Member, { table, folder, files, notes }: Bundle, dateOrder: DateOrder): Promise<Rows> {
  const groups = (await listGroups(member, "documents")).map((name) => `group:${name}`);
  const known = [...groups, ...(await listProducts(member))].filter((name) => name.includes(","));
  const findFile = fileFinder(files, folder);
  const unlisted = new Set(files);
  const rowsOf = new Map<string, ManifestRow[]>();
  const failed: RowResult[] = [];
  for (const rows of batches(table.rows, 2000)) {
    for (const row of rows) {
      try {
        if (row.fault) refuseRow(row.fault);
        const file = findFile(row.values.file || refuseRow("The row names no file."));
        unlisted.delete(file);
        const read = { row, file, fields: readManifestFields(row, { known, dateOrder }) };
        addTo(rowsOf, read.fields.key, read);
      } catch (error) {
        failed.push(failedRow(row, error));
      }
    }
    await nextTurn();
  }
  const left = [...unlisted].map(({ path }) => (path.startsWith(folder) ? path.slice(folder.length) : path));
  const leftOut = left.length ? [`These files are not in the manifest, and are left out: ${nameSome(left)}.`] : [];
  return { documents: [...rowsOf], failed, notes: [...notes, ...leftOut] };
}
