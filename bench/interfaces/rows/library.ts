// Documents: listing and reading them, the viewer, change impact and uploads.
import { equal, ok } from "node:assert/strict";
import sharp from "sharp";
import { FILTERS } from "@/bench/console/fill-workspace";
import { call } from "@/bench/running/server-client";
import { callApi, type Upload, upload, waitUntilReady } from "@/bench/running/workspace-client";
import { uploadForm } from "@/lib/documents/upload/upload-form";
import type { ViewedClause } from "@/lib/documents/viewer/view";
import { makeGuide, writeGuide } from "../make-guide";
import type { Site } from "../open-site";
import { A_SECOND, atRate, holds, QUICK, type Row, type Time } from "../row";

const UPLOAD = atRate(1000, 50, "page", ({ uploads }) => uploads);
const STAFF = { audience: "staff" };

const impactPath = ({ guide }: Site): string => `/documents/${guide.id}/editions/${guide.draftId}/impact`;

function view({ workspace, guide, sessions }: Site, path: string): Promise<Response> {
  return call(`${workspace.base}/api/viewer/readings/${guide.readingId}/${path}`, sessions.visitor);
}

async function drawPage(site: Site, time: Time, page: number): Promise<void> {
  const image = await time(async () => (await view(site, `pages/${page}`)).arrayBuffer());
  ok((await sharp(image).metadata()).width > 1000);
}

function checkLinksAcross(clauses: Pick<ViewedClause, "links">[]): void {
  ok(clauses.some(({ links }) => links.some(({ document }) => document === "Service Terms")));
}

/** The id of the clause on a page that refers to the Service Terms. */
async function findReference(site: Site, page: number): Promise<string> {
  const clauses: ViewedClause[] = await (await view(site, `clauses?page=${page}`)).json();
  return clauses.find(({ text }) => text.includes("Service Terms"))?.id ?? "";
}

async function readImpact(site: Site, time: Time): Promise<void> {
  type Impact = { clauses: { changed: number }; answers: number };
  const { clauses, answers } = await time(() => callApi<Impact>(site.workspace, impactPath(site)));
  equal(clauses.changed, 5 * Math.ceil(site.input.pages / 3));
  ok(answers >= site.input.rows / 4);
}

/** Each upload has new words, or ingestion would reuse stored vectors. */
async function uploadToReady(site: Site, time: Time, send: (pdf: Uint8Array) => Promise<Upload>): Promise<void> {
  const { workspace, input } = site;
  const guide = makeGuide(`upload ${uploaded++}`, input.seed, input.uploads);
  const pdf = await writeGuide(guide);
  const { id } = await time(async () => {
    const added = await send(pdf);
    await waitUntilReady(workspace, added);
    return added;
  });
  holds(await callApi(workspace, `/documents/${id}/clauses`), guide.products[0] ?? "");
}

let uploaded = 0;

export const LIBRARY: Row[] = [
  {
    feature: "List documents",
    via: "API",
    limit: QUICK,
    run: async ({ workspace }, time) => holds(await time(() => callApi(workspace, "/documents")), "Policy schedule"),
  },
  {
    feature: "List documents",
    via: "console",
    limit: QUICK,
    run: async ({ page }, time) => holds(await time(() => page("/documents")), "Policy schedule"),
  },
  {
    feature: "Documents, five filters and a sort",
    via: "console",
    limit: QUICK,
    async run({ page }, time) {
      const html = await time(() => page(`/documents?${FILTERS.documents}`));
      holds(html, "Policy schedule ");
      ok(!html.includes("Guide to model"));
    },
  },
  { feature: "Change impact, first time", via: "API", limit: A_SECOND, rounds: 1, run: readImpact },
  { feature: "Change impact, again", via: "API", limit: QUICK, run: readImpact },
  {
    feature: "Change impact, again",
    via: "console",
    limit: QUICK,
    run: async (site, time) => holds(await time(() => site.page(impactPath(site))), site.guide.products[0] ?? ""),
  },
  {
    feature: "Change impact, past answers",
    via: "API",
    limit: QUICK,
    run: async (site, time) =>
      holds(await time(() => callApi(site.workspace, `${impactPath(site)}/answers`)), "? Reference "),
  },
  {
    feature: "Change impact, customers",
    via: "API",
    limit: QUICK,
    run: async (site, time) =>
      holds(await time(() => callApi(site.workspace, `${impactPath(site)}/customers`)), '"wording":"new"'),
  },
  {
    feature: "Change impact, customers as CSV",
    via: "console",
    limit: atRate(200, 0.1, "answer", ({ rows }) => rows),
    async run(site, time) {
      const csv = await time(async () =>
        (await site.asOwner(`/admin/SLUG${impactPath(site)}/customers/export`)).text(),
      );
      const { customers } = await callApi<{ customers: number }>(site.workspace, impactPath(site));
      equal(csv.trim().split("\r\n").length, customers + 1);
    },
  },
  {
    feature: "Read a document",
    via: "API",
    limit: QUICK,
    run: async ({ workspace, guide }, time) =>
      holds(await time(() => callApi(workspace, `/documents/${guide.id}`)), guide.draftId),
  },
  {
    feature: "Read a document",
    via: "console",
    limit: QUICK,
    run: async ({ page, guide }, time) => holds(await time(() => page(`/documents/${guide.id}`)), guide.draftId),
  },
  {
    feature: "List clauses",
    via: "API",
    limit: QUICK,
    run: async ({ workspace, guide }, time) =>
      holds(await time(() => callApi(workspace, `/documents/${guide.id}/clauses`)), guide.products[0] ?? ""),
  },
  {
    feature: "Read a clause with its links",
    via: "chat",
    limit: QUICK,
    async run(site, time, round) {
      const url = `${site.workspace.base}/api/viewer/clauses/${await findReference(site, round + 1)}`;
      checkLinksAcross([(await time(async () => (await call(url, site.sessions.visitor)).json())).clause]);
    },
  },
  {
    feature: "Read a clause with its links",
    via: "MCP",
    limit: QUICK,
    async run(site, time, round) {
      const clauseId = await findReference(site, round + 1);
      const { links } = await time(() => site.callTool<{ links: unknown }>("read-clause", { clauseId }));
      holds(links, "Service Terms");
    },
  },
  {
    feature: "Viewer, 100 clauses with links",
    via: "chat",
    limit: QUICK,
    run: async (site, time) =>
      checkLinksAcross(await time(async () => (await view(site, "clauses?from=0&count=100")).json())),
  },
  {
    feature: "Viewer, 100 clauses with links",
    via: "console",
    limit: QUICK,
    async run({ asOwner, guide, workspace }, time) {
      const path = `/api/viewer/readings/${guide.readingId}/clauses?from=0&count=100`;
      const headers = { "fineprint-workspace": workspace.slug };
      checkLinksAcross(await time(async () => (await asOwner(path, undefined, headers)).json()));
    },
  },
  {
    feature: "Viewer, outline",
    via: "chat",
    limit: QUICK,
    run: async (site, time) =>
      holds(await time(async () => (await view(site, "outline")).json()), site.guide.products.at(-1) ?? ""),
  },
  {
    feature: "Draw a page, first after a start",
    via: "chat",
    limit: A_SECOND,
    rounds: 1,
    run: (site, time) => drawPage(site, time, 1),
  },
  {
    feature: "Draw a page",
    via: "chat",
    limit: A_SECOND,
    run: (site, time, round) => drawPage(site, time, site.input.pages - round),
  },
  { feature: "Draw the same page again", via: "chat", limit: QUICK, run: (site, time) => drawPage(site, time, 1) },
  {
    feature: "Upload to ready",
    via: "API",
    limit: UPLOAD,
    rounds: 2,
    run: (site, time) => uploadToReady(site, time, (pdf) => upload(site.workspace, "new.pdf", pdf, STAFF)),
  },
  {
    feature: "Upload to ready",
    via: "console",
    limit: UPLOAD,
    rounds: 1,
    run: (site, time) =>
      uploadToReady(site, time, async (pdf) => {
        const headers = { "idempotency-key": crypto.randomUUID() };
        return (await site.asOwner("/api/console/SLUG/documents", uploadForm("new.pdf", pdf, STAFF), headers)).json();
      }),
  },
];
