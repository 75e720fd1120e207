import { receptionOf } from '#libs/config/sites.ts';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import type { FeedLink } from '#libs/contracts/calendar-api.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { RawReply, RawRequest } from '#libs/contracts/requests.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { type Appointment, appointmentsDuring } from '../sql/appointments.ts';
import { deleteKey, ensureKey, findKey } from '../sql/keys.ts';
import { crewNamed, viewsOf } from './views.ts';

// A calendar app fetches the whole feed each time, and gives up on a large one.
const PAST_DAYS = 30;
const MOST_EVENTS = 5000;

export async function feedLink({ sql, site, publicUrl }: Context): Promise<FeedLink> {
  // Refuses a site that has no calendar.
  receptionOf(site);
  const path = `/calendar/${site.id}/${await ensureKey(sql, site.id, 'feed')}/appointments.ics`;
  return { url: publicUrl + path, path };
}

export async function resetFeedLink(context: Context): Promise<FeedLink> {
  await deleteKey(context.sql, context.site.id, 'feed');
  return feedLink(context);
}

function describe({ crew, customer_phone, notes, answers, address_flag }: AppointmentView): string {
  const told = answers.map(({ question, answer }) => `${question} ${answer}`);
  return [crew, customer_phone, notes, ...told, address_flag].filter(Boolean).join('\n');
}

export async function serveFeed(context: Context, { url, params }: RawRequest): Promise<RawReply> {
  const { sql, site, now } = context;
  const token = await findKey(sql, site.id, 'feed');
  if (!token || !sameSecret(params.token ?? '', token)) throw new Failure('not_found', 'There is no such calendar.');

  const given = new URL(url).searchParams.get('crew');
  const crew = given ? crewNamed(site, given) : null;
  const during = (from: Date, until: Date, limit: number): Promise<Appointment[]> =>
    appointmentsDuring(sql, site.id, { from, until, crewId: crew?.id ?? null, limit });
  const coming = await during(now, new Date('3000-01-01'), MOST_EVENTS);
  const past = await during(new Date(now.getTime() - PAST_DAYS * DAY_MS), now, MOST_EVENTS - coming.length);
  const rows = [...past.filter(({ end_time }) => end_time <= now), ...coming];

  const { default: ical } = await import('ical-generator');
  const calendar = ical({
    name: crew ? `${site.name}: ${crew.name}` : site.name,
    prodId: '//Foyer//Appointments//EN',
    ttl: 900,
  });
  for (const [at, view] of (await viewsOf(context, rows)).entries()) {
    calendar.createEvent({
      id: `${view.id}@${site.id}.foyer`,
      sequence: rows[at]?.revision,
      stamp: rows[at]?.updated_at,
      start: new Date(view.start_time),
      end: new Date(view.end_time),
      summary: view.customer_name ? `${view.service}: ${view.customer_name}` : view.service,
      location: view.address,
      description: describe(view),
    });
  }
  const headers = { 'content-type': 'text/calendar; charset=utf-8', 'cache-control': 'private, no-store' };
  return { headers, bytes: context.offerBytes([calendar.toString()]) };
}
