/** "#rrggbb", from a hex colour of three or six digits with or without its sign. Null for anything else. */
export function readAccent(typed: string): string | null {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(typed.trim().toLowerCase())?.[1];
  return digits ? `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}` : null;
}
