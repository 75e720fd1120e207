import type { z } from 'zod';
import type { CallFigures, callStatistics } from '#libs/contracts/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Period } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import { daysBetween, eachDay } from '#libs/time/days.ts';
import { addDays, atLocal, DAY_MINUTES, localTime } from '#libs/time/zone.ts';
import { countActivity, type Tally, tallyCalls } from '../sql/statistics.ts';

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
  return {
    calls: sum.calls,
    reception_calls: sum.reception,
    outcomes,
    booking_rate,
    cost: Number(sum.cost.toFixed(4)),
  };
}

export async function dailyStatistics(
  { sql, site, now }: Context,
  request: z.output<typeof callStatistics.request>,
): Promise<z.input<typeof callStatistics.reply>> {
  const until = request.until ?? localTime(now, site.timezone).day;
  const from = request.from ?? addDays(until, 1 - DEFAULT_DAYS);
  const length = daysBetween(from, until) + 1;
  if (length < 1 || length > MOST_DAYS) {
    throw new Failure('invalid', `Ask for 1 to ${MOST_DAYS} days, with \`from\` no later than \`until\`.`);
  }
  const days = eachDay({ first: from, last: until });
  const bounds = [...days.map((day) => atLocal(day, 0, site.timezone)), atLocal(until, DAY_MINUTES, site.timezone)];
  const all = (await tallyCalls(sql, site.id, bounds)).filter(({ line }) => !request.line || line === request.line);
  const byDay = days.map((): Tally[] => []);
  for (const tally of all) byDay[tally.period]?.push(tally);
  return { days: days.map((day, at) => ({ day, ...figuresOf(byDay[at] ?? []) })), total: figuresOf(all) };
}

export function countCalls({ sql, site }: Context, period: Period): Promise<{ calls: number; open_callbacks: number }> {
  return countActivity(sql, site.id, period);
}
