import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** scrypt with N = 2^15, r = 8, p = 3. The cost is stored with each hash, so it can be raised later. */
const COST = 15;

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  const options = { N: 2 ** cost, r: 8, p: 3, maxmem: 2 ** (cost + 11) };
  return new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) => (error ? reject(error) : resolve(key))),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  return ["scrypt", COST, salt, (await derive(password, salt, COST)).toString("hex")].join(":");
}

/** Takes as long without a hash as with one, so that the time does not tell which addresses have an account. */
export async function isPassword(password: string, stored: string | undefined): Promise<boolean> {
  const [, cost = COST, salt = "", key] = stored?.split(":") ?? [];
  const derived = await derive(password, salt, Number(cost));
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "hex"));
}
