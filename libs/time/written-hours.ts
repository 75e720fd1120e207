import { WEEKDAYS } from './days.ts';
import type { WeeklyHours } from './hours.ts';
import { DAY_MINUTES } from './zone.ts';

function clock(minute: number): string {
  const sinceMidnight = minute === DAY_MINUTES ? minute : minute % DAY_MINUTES;
  return [Math.floor(sinceMidnight / 60), sinceMidnight % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

/** Such as `Mon-Fri 08:00-18:00; Sat 22:00-02:00`. */
export function writtenHours(hours: WeeklyHours, weekdays: readonly string[] = WEEKDAYS): string {
  const days = hours.map((shifts) => shifts.map(({ start, end }) => `${clock(start)}-${clock(end)}`).join(', '));
  const runs = days.flatMap((shifts, first) => {
    if (!shifts || shifts === days[first - 1]) return [];
    const last = [...days, ''].findIndex((each, at) => at > first && each !== shifts) - 1;
    return `${[...new Set([first, last])].map((day) => weekdays[day]?.slice(0, 3)).join('-')} ${shifts}`;
  });
  return runs.join('; ') || 'none';
}
