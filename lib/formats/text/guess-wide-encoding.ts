const MARKS: [string, number[]][] = [
  ["utf-32le", [0xff, 0xfe, 0, 0]],
  ["utf-32be", [0, 0, 0xfe, 0xff]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];
const SAMPLE = 8192;

/** Names the encoding of UTF-16 and UTF-32 text, by its byte order mark or by where its zero bytes fall. */
export function guessWideEncoding(bytes: Uint8Array): string | undefined {
  const marked = MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  if (marked) return marked[0];
  const sample = bytes.subarray(0, SAMPLE);
  const zeros = (place: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 4 === place).length / (sample.length / 4);
  const [first, second, third, fourth] = [zeros(0), zeros(1), zeros(2), zeros(3)];
  if (third > 0.9 && fourth > 0.9 && first < 0.2) return "utf-32le";
  if (first > 0.9 && second > 0.9 && fourth < 0.2) return "utf-32be";
  const [even, odd] = [(first + third) / 2, (second + fourth) / 2];
  if (odd > 0.1 && odd > 4 * even) return "utf-16le";
  if (even > 0.1 && even > 4 * odd) return "utf-16be";
  return even + odd > 0 ? byLineEnds(sample) : undefined;
}

/** Chinese and Japanese in UTF-16 have few zero bytes, but their line ends have one each. */
function byLineEnds(sample: Uint8Array): string | undefined {
  const view = new DataView(sample.buffer, sample.byteOffset, sample.byteLength);
  const units = Math.floor(sample.length / 2);
  const reads = (littleEndian: boolean): boolean => {
    const codes = Array.from({ length: units }, (_, at) => view.getUint16(at * 2, littleEndian));
    const written = codes.filter((code) => code < 0x7f || (code >= 0x2000 && code <= 0x9fff) || code >= 0xff00);
    const punctuated = codes.some((code) => code === 0x3002 || code === 0xff0c);
    return punctuated && codes.includes(10) && written.length > 0.97 * units;
  };
  if (reads(true)) return "utf-16le";
  return reads(false) ? "utf-16be" : undefined;
}
