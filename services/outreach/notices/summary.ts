import { countBookings } from '#libs/contracts/calendar.ts';
import { countCalls } from '#libs/contracts/crm.ts';
import { countQuestions } from '#libs/contracts/knowledge.ts';
import type { Context } from '#libs/service/context.ts';
import { writtenTime } from '#libs/time/written.ts';
import { addDays, atLocal, type Day, HOUR_MS, localTime } from '#libs/time/zone.ts';
import { wasRaised } from '../sql/raised-notices.ts';
import { raiseOnce } from './raise.ts';

// After a longer outage the summary is old news, and the next is on its way.
const LATEST_MS = 12 * HOUR_MS;

/** The summary that is due. Each runs from the one before, so a day of 23 or 25 hours leaves no gap. */
export function summaryDue(minute: number, now: Date, zone: string): { day: Day; from: Date; until: Date } | undefined {
  const today = localTime(now, zone).day;
  const day = atLocal(today, minute, zone) <= now ? today : addDays(today, -1);
  const until = atLocal(day, minute, zone);
  return +now - +until < LATEST_MS ? { day, from: atLocal(addDays(day, -1), minute, zone), until } : undefined;
}

export async function sendSummary(context: Context): Promise<void> {
  const { site, now } = context;
  const minute = site.owner_notices?.summary_at;
  const due = minute === undefined ? undefined : summaryDue(minute, now, site.timezone);
  if (!due) return;
  const { day, ...period } = due;
  const key = `summary/${day}`;
  if (await wasRaised(context.sql, site.id, key)) return;

  const [{ calls, open_callbacks }, { bookings }, { unanswered }] = await Promise.all([
    context.ask(countCalls, period),
    site.reception ? context.ask(countBookings, period) : { bookings: 0 },
    site.reception ? context.ask(countQuestions, period) : { unanswered: 0 },
  ]);
  const desk = [`Bookings: ${bookings}`, `Open callbacks: ${open_callbacks}`, `Unanswered questions: ${unanswered}`];
  const text = [`Calls: ${calls}`, ...(site.reception ? desk : [])].join('\n');
  const title = `Summary of the day up to ${writtenTime(period.until, site)}`;
  await context.transaction((transaction) =>
    raiseOnce(context, transaction, key, { to: ['owner'], topic: 'summary', title, text }),
  );
}
