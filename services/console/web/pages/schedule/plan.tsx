import type { VNode } from 'preact';
import type { AppointmentView, TimeOffView } from '#libs/contracts/calendar.ts';
import { justBefore } from '../../lib/clock.ts';
import { useSite } from '../../lib/site.ts';
import { AppointmentChip } from './entries.tsx';
import type { Rules } from './rules.ts';
import { TimeOffChip } from './time-off.tsx';

/** What the day and the week are drawn from. */
export interface Plan {
  rules: Rules;
  appointments: AppointmentView[];
  timeOff: TimeOffView[];
  /** The plan is of the days that were shown before, while the next loads. */
  busy: boolean;
  hrefOf(appointment: AppointmentView): string;
}

/** Gives a crew's work and time off on a day, in order. A job or a block that runs past midnight is on each of its days. */
export function useChips(
  { appointments, timeOff, hrefOf }: Plan,
  full = false,
): (crew: string, day: string) => VNode[] {
  const { clock } = useSite();
  const entries = [...timeOff, ...appointments]
    .sort((a, b) => Date.parse(a.start_time) - Date.parse(b.start_time))
    // The API writes times on the site's clock, so they begin with their day.
    .map((entry) => ({ entry, first: entry.start_time.slice(0, 10), last: clock.dayOf(justBefore(entry.end_time)) }));
  return (crew, day) =>
    entries
      .filter(({ entry, first, last }) => (entry.crew ?? crew) === crew && first <= day && day <= last)
      .map(({ entry }) =>
        'service' in entry ? (
          <AppointmentChip key={entry.id} appointment={entry} href={hrefOf(entry)} full={full} />
        ) : (
          <TimeOffChip key={entry.id} timeOff={entry} day={day} />
        ),
      );
}
