const MEGABYTE = 1024 * 1024;

export const limits = {
  fileBytes: 100 * MEGABYTE,
  pages: 3000,
  /** What a ZIP, DOCX or XLSX may unpack to. */
  unpackedBytes: 500 * MEGABYTE,
  archiveFiles: 1000,
  /** A ZIP inside a ZIP is opened; one more level is refused. */
  archiveDepth: 2,
} as const;
