import { inWorkspace } from "@/db/workspace-transaction";
import { AppError } from "@/lib/base/errors";
import { renderPage } from "@/lib/formats/pdf/render-page";
import { readOriginal } from "@/lib/platform/file-store";
import { findReading, type Viewer } from "./find-reading";

const KEPT_PAGES = 64;
/** Also how long a deleted document's pages can stay in memory, where nobody can open them. */
const KEPT_MILLISECONDS = 10 * 60_000;

const drawn = new Map<string, Uint8Array>();
let lastInLine: Promise<unknown> = Promise.resolve();

/** A page as WebP. `signal` lets a page that was scrolled past give up its place in the line. */
export async function readPageImage(
  viewer: Viewer,
  readingId: string,
  page: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const { edition } = await inWorkspace(viewer, (tx) => findReading(tx, viewer, readingId));
  const { id, format } = edition;
  if (format !== "pdf" && format !== "image") throw new AppError("not_found", "This document has no pages.");
  const key = `${viewer.workspaceId}/${id}/${page}`;
  const draw = async (): Promise<Uint8Array> => {
    if (signal?.aborted) throw new AppError("unavailable", "The request for the page was withdrawn.");
    return drawn.get(key) ?? keep(key, await renderPage(await readOriginal(viewer, id), format, page));
  };
  return drawn.get(key) ?? inTurn(draw);
}

/** Drawing holds the whole original in memory, so pages are drawn one at a time. */
function inTurn(draw: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const image = lastInLine.then(draw);
  lastInLine = image.catch(() => {});
  return image;
}

function keep(key: string, image: Uint8Array): Uint8Array {
  const [oldest] = drawn.keys();
  if (oldest && drawn.size >= KEPT_PAGES) drawn.delete(oldest);
  drawn.set(key, image);
  setTimeout(() => drawn.delete(key), KEPT_MILLISECONDS).unref();
  return image;
}
