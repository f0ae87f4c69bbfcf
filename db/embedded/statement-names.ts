import type { Frame } from "./frames";

const STATEMENT = "S".charCodeAt(0);
/** A message's type and length. */
const HEADER_BYTES = 5;

/**
 * One client's prepared statements. A client expects a session of its own, and the driver prepares the same name on each
 * of its connections. Here all share one session, so each client's names get a prefix.
 */
export class StatementNames {
  private readonly prefix: Buffer;
  private readonly prepared = new Set<string>();

  constructor(client: number) {
    this.prefix = Buffer.from(`${client}:`);
  }

  /** The message with the prefix before its statement's name, if it has one. */
  rename({ type, bytes }: Frame): Buffer {
    const at = nameOffset(type, bytes);
    if (!at || !bytes[at]) return bytes;
    const name = bytes.toString("latin1", at, bytes.indexOf(0, at));
    if (type === "P") this.prepared.add(name);
    if (type === "C") this.prepared.delete(name);
    return withLength(Buffer.concat([bytes.subarray(0, at), this.prefix, bytes.subarray(at)]));
  }

  /** The Close messages that free what the client has left prepared. */
  closeAll(): Buffer[] {
    return [...this.prepared].map((name) => withLength(Buffer.from(`C\0\0\0\0S${this.prefix}${name}\0`, "latin1")));
  }
}

/** Parse begins with the name, Bind has it after a portal's, and Describe and Close after the letter S. */
function nameOffset(type: string, bytes: Buffer): number | null {
  if (type === "P") return HEADER_BYTES;
  if (type === "B") return bytes.indexOf(0, HEADER_BYTES) + 1;
  return (type === "D" || type === "C") && bytes[HEADER_BYTES] === STATEMENT ? HEADER_BYTES + 1 : null;
}

function withLength(message: Buffer): Buffer {
  message.writeUInt32BE(message.length - 1, 1);
  return message;
}
