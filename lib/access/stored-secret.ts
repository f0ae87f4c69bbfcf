import { CompactEncrypt, compactDecrypt } from "jose";
import { AppError } from "@/lib/base/errors";
import { secretFor } from "@/lib/base/secret";

/** For a secret that must be read back, and so cannot be hashed. */
export function sealSecret(secret: string): Promise<string> {
  return new CompactEncrypt(new TextEncoder().encode(secret))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(secretFor("stored-secret"));
}

export async function unsealSecret(sealed: string): Promise<string> {
  try {
    return new TextDecoder().decode((await compactDecrypt(sealed, secretFor("stored-secret"))).plaintext);
  } catch (cause) {
    throw new AppError("unavailable", "A stored secret cannot be read, because FINEPRINT_SECRET has changed.", {
      cause,
    });
  }
}
