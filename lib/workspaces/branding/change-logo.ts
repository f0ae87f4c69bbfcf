import sharp from "sharp";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import type { Branding } from "./branding";
import { changeWidget } from "./change-widget";
import { readBranding } from "./read-branding";

const MOST_MEGABYTES = 2;
/** Three times the size at which it is shown, for dense screens. */
const SIZE = { width: 288, height: 96 };

/** Null removes the logo. */
export async function changeLogo(member: Member, file: Blob | null): Promise<Branding> {
  requireRole(member, "editor");
  const logo = file && (await redraw(file));
  await inWorkspace(member, async (tx) => {
    await changeWidget(tx, { logo });
    await recordChange(tx, member, { area: "settings", action: logo ? "Changed the logo" : "Removed the logo" });
  });
  return readBranding(member);
}

/** Only pixels are kept. Whatever else the file holds, such as an SVG's script, never reaches a browser. */
async function redraw(file: Blob): Promise<string> {
  if (file.size > MOST_MEGABYTES * 1024 * 1024)
    throw new AppError("too_large", `The logo is larger than ${MOST_MEGABYTES} MB.`);
  try {
    const picture = await sharp(await file.arrayBuffer(), { limitInputPixels: 25_000_000, autoOrient: true })
      .resize({ ...SIZE, fit: "inside" })
      .webp({ quality: 90 })
      .timeout({ seconds: 10 })
      .toBuffer();
    return `data:image/webp;base64,${picture.toString("base64")}`;
  } catch (cause) {
    const message = "The logo must be a PNG, JPEG, WebP, GIF or SVG picture of at most 25 megapixels.";
    throw new AppError("unsupported_format", message, { cause });
  }
}
