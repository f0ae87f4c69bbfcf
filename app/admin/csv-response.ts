import { attachmentHeaders } from "@/app/api/viewer/file-response";
import { writeCsv } from "@/lib/formats/sheets/write-csv";

/** A download that streams. Check the member's permission first: once it has begun, a refusal only cuts it off. */
export function csvResponse(fileName: string, ...content: Parameters<typeof writeCsv>): Response {
  return new Response(writeCsv(...content), {
    headers: {
      ...attachmentHeaders(fileName),
      "content-type": "text/csv; charset=utf-8",
      "cache-control": "private, no-store",
    },
  });
}
