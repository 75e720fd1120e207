import type { Calls } from './history.ts';

/** What the traffic achieved, by the callers' own account. */
export function tally({ exchanges, changes, series, edits, reports, visits }: Calls): Record<string, number> {
  const heard = (status: string): number => exchanges.filter(({ reply }) => reply?.status === status).length;
  const admitted = visits.filter(({ heardGranted }) => heardGranted);
  return {
    Requests: exchanges.length,
    'Bookings confirmed': heard('booked'),
    'Moves confirmed': heard('rescheduled'),
    'Cancellations confirmed': heard('cancelled'),
    'Standing visits confirmed': series.filter(({ heard }) => heard === 'confirmed').length,
    'Edits confirmed': edits.filter(({ heard }) => heard === 'confirmed').length,
    'Races lost': heard('taken'),
    'Changes heard as failed': changes.filter(({ heard }) => heard === 'failed').length,
    'Changes with an unknown outcome': changes.filter(({ heard }) => heard === 'unknown').length,
    'Reports accepted': reports.filter(({ accepted }) => accepted).length,
    'Reports accepted with a recording': reports.filter(({ accepted, audio }) => accepted && audio).length,
    'Openings by pass': admitted.filter(({ pass }) => pass).length,
    'Openings by approval': admitted.filter(({ approved }) => approved).length,
    'Visitors not let in': visits.length - admitted.length,
  };
}

// For each hundred faults. With less than this, the checks would pass for lack of anything to check.
const LEAST = {
  'Bookings confirmed': 50,
  'Moves confirmed': 5,
  'Cancellations confirmed': 5,
  'Standing visits confirmed': 2,
  'Edits confirmed': 2,
  'Races lost': 5,
  'Reports accepted with a recording': 100,
  'Openings by pass': 8,
  'Openings by approval': 5,
  'Visitors not let in': 10,
};

export function shortfalls(calls: Calls, faults: number): string[] {
  const counts = tally(calls);
  return Object.entries(LEAST)
    .map(([name, rate]) => ({ name, count: counts[name] ?? 0, least: Math.ceil((rate * faults) / 100) }))
    .filter(({ count, least }) => count < least)
    .map(({ name, count, least }) => `${name}: ${count}, and ${least} are needed`);
}
