import type { ImportReport, ReportPart } from "@/lib/formats/sheets/import-report";

const MOST_LINES = 100;

function joinParts(a: ReportPart, b: ReportPart): ReportPart {
  const lines = [...a.lines, ...b.lines].sort((one, other) => one.line - other.line);
  return { count: a.count + b.count, lines: lines.slice(0, MOST_LINES) };
}

/** One report for two parts of a file. */
export function joinReports(earlier: ImportReport | undefined, later: ImportReport): ImportReport {
  if (!earlier) return later;
  // A cell breaks its lines with "\n" alone, so the first "\r\n" ends the header.
  const laterRows = later.failedCsv?.slice(later.failedCsv.indexOf("\r\n") + 2) ?? "";
  return {
    ...later,
    added: joinParts(earlier.added, later.added),
    changed: joinParts(earlier.changed, later.changed),
    unchanged: joinParts(earlier.unchanged, later.unchanged),
    failed: joinParts(earlier.failed, later.failed),
    warned: joinParts(earlier.warned, later.warned),
    failedCsv: earlier.failedCsv ? earlier.failedCsv + laterRows : later.failedCsv,
  };
}
