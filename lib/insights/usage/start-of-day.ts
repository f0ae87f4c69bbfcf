const MINUTE = 60_000;
/** No zone is further from UTC. */
const WIDEST_OFFSET = 15 * 60;

/**
 * Gives the first instant of a day in a time zone, which is not midnight where the clocks skip it. It asks the calendar
 * that `todayIn` does, since the database's list of zones may lack the name.
 */
export function startOfDayIn(timeZone: string): (day: string) => Date {
  const calendar = new Intl.DateTimeFormat("sv-SE", { timeZone });
  return (day) => {
    const at = (minutes: number): Date => new Date(Date.parse(day) + minutes * MINUTE);
    let [before, within] = [-WIDEST_OFFSET, WIDEST_OFFSET];
    while (within - before > 1) {
      const middle = Math.floor((before + within) / 2);
      if (calendar.format(at(middle)) < day) before = middle;
      else within = middle;
    }
    return at(within);
  };
}
