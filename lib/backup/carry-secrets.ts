// Identity secrets, webhooks and model keys are stored sealed, under a key that comes from the installation's secret.
// Somebody who set FINEPRINT_SECRET keeps it apart, so the backup holds no key and a restore needs the same value.
// A generated secret is known to nobody and is lost with the disk, so the backup then holds the key. It is the sealing
// key alone, with which no session can be signed.
import { compactDecrypt } from "jose";
import { sealSecret } from "@/lib/access/stored-secret";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { secretFor } from "@/lib/base/secret";
import type { Manifest } from "./backup-format";

/** A compact JWE with a direct key. It is looked for in every value, so that a later column cannot be missed. */
const SEALED = /eyJ[\w-]{20,80}\.\.[\w-]{16}\.[\w-]*\.[\w-]{22}/g;

export type Reseal = (rows: string) => Promise<string>;

async function open(sealed: string, key: Uint8Array): Promise<string | null> {
  const opened = await compactDecrypt(sealed, key).catch(() => null);
  return opened && new TextDecoder().decode(opened.plaintext);
}

/** The probe is one of the sealed values, by which a restore tells whether it has the right key. */
export async function describeSecrets(sealed: string[]): Promise<{ secrets: Manifest["secrets"]; unopened: number }> {
  const key = secretFor("stored-secret");
  const opened: string[] = [];
  for (const value of sealed) if ((await open(value, key)) !== null) opened.push(value);
  const isCarried = opened.length > 0 && !config().FINEPRINT_SECRET;
  return {
    secrets: { probe: opened[0] ?? sealed[0] ?? null, key: isCarried ? Buffer.from(key).toString("base64url") : null },
    unopened: sealed.length - opened.length,
  };
}

/** How to make the backup's sealed values open in this installation. Null when they cannot, and `mayLose` allows it. */
export async function planResealing({ probe, key }: Manifest["secrets"], mayLose: boolean): Promise<Reseal | null> {
  if (!probe || (await open(probe, secretFor("stored-secret"))) !== null) return async (rows) => rows;
  if (key) return (rows) => reseal(rows, Buffer.from(key, "base64url"));
  if (mayLose) return null;
  throw new AppError(
    "conflict",
    "The backup's identity secrets, webhooks and model keys are sealed under another FINEPRINT_SECRET. Set it to the value that the old installation had. If that is lost, --lose-secrets restores everything else.",
  );
}

async function reseal(rows: string, oldKey: Uint8Array): Promise<string> {
  const resealed = new Map<string, string>();
  for (const [sealed] of rows.matchAll(SEALED)) {
    const secret = await open(sealed, oldKey);
    if (secret !== null) resealed.set(sealed, await sealSecret(secret));
  }
  return rows.replace(SEALED, (sealed) => resealed.get(sealed) ?? sealed);
}
