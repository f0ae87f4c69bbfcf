export type Edition = { number: number; effectiveFrom: string | null; effectiveTo: string | null };

type Formats = {
  /** Takes YYYY-MM-DD. */
  day: (iso: string) => string;
  /** A moment in the browser's time zone. */
  moment: (iso: string) => string;
  /** "in 3 minutes", rounded up, so that whoever waits so long is let in. */
  wait: (seconds: number) => string;
  count: (number: number) => string;
};

export function formatsFor(locale: string): Formats {
  return {
    day: (iso) => new Date(iso).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" }),
    moment: (iso) => new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
    wait: (seconds) => {
      const relative = new Intl.RelativeTimeFormat(locale);
      if (seconds > 5400) return relative.format(Math.ceil(seconds / 3600), "hour");
      return seconds > 90 ? relative.format(Math.ceil(seconds / 60), "minute") : relative.format(seconds, "second");
    },
    count: (number) => number.toLocaleString(locale),
  };
}
