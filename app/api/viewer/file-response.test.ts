import { expect, test } from "vitest";
import { attachmentHeaders, fileResponse } from "./file-response";

test.each([
  ["policy (1).pdf", "policy (1).pdf"],
  ["Bedingungen für Hausrat.pdf", "Bedingungen f_r Hausrat.pdf"],
  ["保险条款 📄.docx", "____ _.docx"],
  [`the "owner's" guide; 100%.html`, "the _owner_s_ guide_ 100_.html"],
])("%s is saved under its own name, and never shown or cached", (name, plain) => {
  const { headers } = fileResponse(new Uint8Array(3), attachmentHeaders(name));
  const [, fallback, encoded] = /^attachment; filename="(.*)"; filename\*=UTF-8''([\w.%-]+)$/.exec(
    headers.get("content-disposition"),
  );
  expect([fallback, decodeURIComponent(encoded)]).toEqual([plain, name]);
  expect(headers.get("content-type")).toBe("application/octet-stream");
  expect(headers.get("cache-control")).toBe("private, no-store");
});
