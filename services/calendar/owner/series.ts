import type { z } from 'zod';
import type * as api from '#libs/contracts/calendar.ts';
import type { SeriesView } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { type Page, toPage } from '#libs/db/page.ts';
import { PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { sayPattern } from '#libs/speech/say-time.ts';
import { nextDay } from '#libs/time/repeats.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { crewOf, serviceOf } from '../bookable-services.ts';
import { reviewVisits, seriesWithId } from '../series.ts';
import { settingOf } from '../situation.ts';
import { visitsFrom } from '../sql/appointments.ts';
import { type Series, saveSeries, seriesAfter } from '../sql/series.ts';
import { todayIn } from '../timetable.ts';
import { withDiary } from '../upkeep.ts';

function statusOf(series: Series, today: string): SeriesView['status'] {
  if (!nextDay(series, today)) return 'ended';
  return series.paused && today <= (series.paused_until ?? today) ? 'paused' : 'active';
}

async function viewsOf(context: Context, rows: Series[]): Promise<SeriesView[]> {
  const setting = settingOf(context);
  const contacts = await contactsOf(context, rows);
  return rows.map((series) => {
    const { id, repeat, first_day, last_day, customer_id } = series;
    const status = statusOf(series, todayIn(setting));
    return {
      ...{ id, status, repeat, first_day, last_day, customer_id },
      service: serviceOf(setting.rules, series)?.name ?? series.service,
      crew: crewOf(setting.rules, series)?.name ?? series.crew,
      pattern: sayPattern({ phrases: PHRASES.en }, repeat, first_day),
      time: new Date(series.minute * MINUTE_MS).toISOString().slice(11, 16),
      paused_until: status === 'paused' ? series.paused_until : null,
      customer_name: contacts.get(customer_id)?.name ?? null,
      address: series.details.address,
    };
  });
}

export async function list(
  context: Context,
  request: z.output<typeof api.listSeries.request>,
): Promise<Page<SeriesView>> {
  const rows = await seriesAfter(context.sql, context.site.id, { ...request, limit: request.limit + 1 });
  const { items, next } = toPage(rows, request.limit, ({ id }) => id);
  return { items: await viewsOf(context, items), next };
}

export async function show(context: Context, { id }: { id: string }): Promise<SeriesView> {
  const [view] = await viewsOf(context, [await seriesWithId(context.sql, context.site.id, id)]);
  return view as SeriesView;
}

async function setPause(
  context: Context,
  id: string,
  pause: Pick<Series, 'paused' | 'paused_until'>,
): Promise<SeriesView> {
  const { site, now } = context;
  await withDiary(context, async (ledger) => {
    await saveSeries(ledger.sql, { ...(await seriesWithId(ledger.sql, site.id, id)), ...pause });
    await reviewVisits(ledger, await visitsFrom(ledger.sql, site.id, id, now));
  });
  return show(context, { id });
}

export function pause(context: Context, { id, until }: z.output<typeof api.pauseSeries.request>): Promise<SeriesView> {
  if (until && until < todayIn(settingOf(context))) throw new Failure('invalid', 'That day has passed.');
  return setPause(context, id, { paused: true, paused_until: until ?? null });
}

export function resume(context: Context, { id }: { id: string }): Promise<SeriesView> {
  return setPause(context, id, { paused: false, paused_until: null });
}
