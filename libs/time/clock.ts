export const NOON = 12 * 60;

/** Minutes since midnight, or nothing for a time that no clock shows. `half` begins with a or p; without it, the clock has 24 hours. */
export function minuteOfDay(hour: number, minute: number, half?: string): number | undefined {
  if (minute > 59) return undefined;
  if (!half) return hour * 60 + minute <= 2 * NOON ? hour * 60 + minute : undefined;
  if (hour > 12) return undefined;
  return (hour % 12) * 60 + minute + (/^p/i.test(half) ? NOON : 0);
}

/** `08:00`, `8:30am` or `6 pm`, as minutes since midnight. A bare hour could be either half of the day. */
export function readClock(text: string): number | undefined {
  const [, hour, minute, half] = /^(\d\d?)(?:[:.](\d\d))?\s*(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  return minute || half ? minuteOfDay(Number(hour), Number(minute ?? 0), half) : undefined;
}
