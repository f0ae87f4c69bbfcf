import { refuseFormat } from "@/lib/formats/refuse-format";
import { openArchive } from "./open-archive";

const OTHER_PACKAGES: [string, RegExp][] = [
  ["pptx", /^ppt\/presentation\.xml$/],
  ["xlsb", /^xl\/workbook\.bin$/],
  ["iwork", /^index\/document\.iwa$/],
  ["epub", /^meta-inf\/container\.xml$/],
  ["jar", /^meta-inf\/manifest\.mf$/],
  ["xps", /^[^/]+\.fdseq$/],
];
const OPEN_DOCUMENTS = { "opendocument.text": "odt", "opendocument.spreadsheet": "ods", opendocument: "odp" };

/** Many formats are ZIP files, told apart by the parts in them. */
export async function detectPackage(bytes: Uint8Array): Promise<"docx" | "xlsx" | "zip"> {
  const entries = await openArchive(bytes);
  const has = (part: RegExp): boolean => entries.some(({ path }) => part.test(path.toLowerCase()));
  if (has(/^word\/document\d?\.xml$/)) return "docx";
  if (has(/^xl\/workbook\.xml$/)) return "xlsx";
  const mediaType = String(await entries.find(({ path, size }) => path === "mimetype" && size < 200)?.read());
  const other =
    OTHER_PACKAGES.find(([, part]) => has(part))?.[0] ??
    Object.entries(OPEN_DOCUMENTS).find(([name]) => mediaType.includes(name))?.[1];
  if (other) throw refuseFormat(other);
  return "zip";
}
