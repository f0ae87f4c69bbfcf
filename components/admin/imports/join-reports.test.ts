import { expect, test } from "vitest";
import { makeImportReport } from "@/lib/formats/sheets/import-report";
import { joinReports } from "./join-reports";

const results = Array.from({ length: 450 }, (_, at) => ({
  row: { line: at + 2, fields: [`key\n${at}`] },
  result: ["added", "failed", "changed"][at % 3],
  detail: `Row ${at}`,
}));
const reportOn = (some) => makeImportReport({ header: ["two\nlines"], ignored: [] }, some, { dryRun: false });

test.each([1, 200, 449])("a file that was cut after %i rows has the report of the whole", (cut) => {
  const first = { ...reportOn(results.slice(0, cut)), unfinished: { done: cut, of: 450 } };
  expect(joinReports(first, reportOn(results.slice(cut)))).toEqual(reportOn(results));
});
