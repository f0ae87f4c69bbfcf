/** Of 255. Pale grey small print differs from white paper by more. */
const LEAST_DIFFERENCE = 20;

export const WHITE = 0xffffff;

/** Whether two colours, each 0xRRGGBB, are too close for the eye to tell ink from ground. */
export function blendsIn(ink: number, ground: number): boolean {
  const apart = (shift: number): number => Math.abs(((ink >> shift) & 0xff) - ((ground >> shift) & 0xff));
  return Math.max(apart(16), apart(8), apart(0)) < LEAST_DIFFERENCE;
}
