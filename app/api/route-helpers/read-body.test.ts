import { expect, test, vi } from "vitest";
import { log } from "@/lib/base/log";
import { readForm, readRawBody } from "./read-body";
import { respond } from "./respond";

test.each([readRawBody, readForm])(
  "a client that disconnects while sending is not logged as a failure",
  async (read) => {
    const logged = vi.spyOn(log, "error");
    const body = new ReadableStream({
      start: (out) => out.enqueue(Buffer.from("--a")),
      pull: (out) => out.error(Object.assign(new Error("aborted"), { code: "ECONNRESET" })),
    });
    const headers = { "content-type": "multipart/form-data; boundary=a" };
    const response = await respond(() =>
      read(new Request("http://localhost", { method: "POST", headers, body, duplex: "half" })),
    );
    expect([response.status, (await response.json()).error.message]).toEqual([400, "The request's body was cut off."]);
    expect(logged).not.toHaveBeenCalled();
  },
);
