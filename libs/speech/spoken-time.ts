import { toCardinal, toOrdinal } from 'n2words/en-US';
import { remembered } from '#libs/cache/remembered.ts';
import { MONTHS, WEEKDAYS } from '#libs/time/days.ts';
import { type Day, localTime, weekdayOf } from '#libs/time/zone.ts';

/** Such as "Tuesday, January twelfth, two thousand twenty-seven". */
export const spokenDay = remembered((day: Day): string => {
  const [year = 0, month = 0, date = 0] = day.split('-').map(Number);
  return `${WEEKDAYS[weekdayOf(day)]}, ${MONTHS[month - 1]} ${toOrdinal(date)}, ${toCardinal(year)}`;
});

/** Minutes since midnight, such as "eight oh five a m". */
const spokenClock = remembered((minute: number): string => {
  const [hours, minutes] = [Math.floor(minute / 60) % 24, minute % 60];
  if (minutes === 0 && hours % 12 === 0) return hours === 0 ? 'midnight' : 'twelve p m';
  const past = minutes === 0 ? '' : ` ${minutes < 10 ? 'oh ' : ''}${toCardinal(minutes)}`;
  return `${toCardinal(hours % 12 || 12)}${past} ${hours < 12 ? 'a m' : 'p m'}`;
});

/** A moment or a span on the site's clock, in words only, so that no voice misreads it. */
export function spokenTime(start: Date, end: Date | undefined, zone: string): string {
  const from = localTime(start, zone);
  const opening = `${spokenDay(from.day)}, ${spokenClock(from.minute)}`;
  if (!end) return opening;
  const until = localTime(end, zone);
  const endsThatDay = localTime(new Date(end.getTime() - 1), zone).day === from.day;
  return `${opening} to ${endsThatDay ? '' : `${spokenDay(until.day)}, `}${spokenClock(until.minute)}`;
}
