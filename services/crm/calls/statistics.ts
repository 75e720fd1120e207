import type { z } from 'zod';
import type { CallFigures, callStatistics } from '#libs/contracts/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { daysBetween } from '#libs/time/days.ts';
import { addDays, atLocal, localTime } from '#libs/time/zone.ts';
import { type Tally, tallyCalls } from '../sql/calls.ts';

const DEFAULT_DAYS = 30;
const MOST_DAYS = 1100;

function figuresOf(tallies: Tally[]): CallFigures {
  const outcomes: CallFigures['outcomes'] = {};
  const sum = { calls: 0, reception: 0, cost: 0 };
  for (const { line, outcome, calls, cost } of tallies) {
    outcomes[outcome] = (outcomes[outcome] ?? 0) + calls;
    sum.calls += calls;
    sum.cost += cost;
    if (line === 'reception') sum.reception += calls;
  }
  const booking_rate = sum.reception > 0 ? (outcomes.booked ?? 0) / sum.reception : null;
  return { calls: sum.calls, outcomes, booking_rate, cost: Number(sum.cost.toFixed(4)) };
}

export async function dailyStatistics(
  { sql, site, now }: Context,
  request: z.output<typeof callStatistics.request>,
): Promise<z.input<typeof callStatistics.reply>> {
  const until = request.until ?? localTime(now, site.timezone).day;
  const from = request.from ?? addDays(until, 1 - DEFAULT_DAYS);
  const length = daysBetween(from, until) + 1;
  if (!(length >= 1 && length <= MOST_DAYS)) {
    throw new Failure('invalid', `Ask for 1 to ${MOST_DAYS} days, with \`from\` no later than \`until\`.`);
  }
  const days = Array.from({ length }, (_, at) => ({ day: addDays(from, at), tallies: [] as Tally[] }));
  const bounds = [...days.map(({ day }) => atLocal(day, 0, site.timezone)), atLocal(until, 24 * 60, site.timezone)];
  const all = (await tallyCalls(sql, site.id, bounds)).filter(({ line }) => line === (request.line ?? line));
  for (const tally of all) days[tally.period]?.tallies.push(tally);
  return { days: days.map(({ day, tallies }) => ({ day, ...figuresOf(tallies) })), total: figuresOf(all) };
}
