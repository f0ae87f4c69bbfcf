const FRACTIONS = 1024;
const LEAST_EXPONENT = -14;
/** What the fraction's last bit is worth, by the six bits of sign and exponent. */
const STEPS = Float64Array.from({ length: 64 }, (_, top) => (top < 32 ? 1 : -1) * 2 ** (Math.max(1, top % 32) - 25));
/** In halfvec's binary form, the number of dimensions and two unused bytes come first. */
const HEADER_BYTES = 4;

/** Reads vectors of one length in halfvec's binary form, laid end to end. Node has no Float16Array before version 24. */
export function decodeHalfvecs(bytes: Buffer): Float32Array {
  const dimensions = bytes.readUInt16BE(0);
  const rowBytes = HEADER_BYTES + 2 * dimensions;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const values = new Float32Array((bytes.length / rowBytes) * dimensions);
  for (let row = 0, to = 0; row < bytes.length; row += rowBytes) {
    for (let at = row + HEADER_BYTES; at < row + rowBytes; at += 2) {
      const bits = view.getUint16(at);
      const leadingOne = bits & 0x7c00 ? FRACTIONS : 0;
      values[to++] = (STEPS[bits >> 10] ?? 0) * (leadingOne + (bits & (FRACTIONS - 1)));
    }
  }
  return values;
}

/** The nearest 16-bit float, with ties to even. */
export function roundToHalf(value: number): number {
  const step = 2 ** Math.max(LEAST_EXPONENT, Math.floor(Math.log2(Math.abs(value)))) / FRACTIONS;
  const steps = value / step;
  return (Math.abs(steps % 1) === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps)) * step;
}
