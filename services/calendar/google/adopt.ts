import { receptionOf } from '#libs/config/sites.ts';
import { storable } from '#libs/contracts/fields.ts';
import { MOST_PEOPLE_A_REQUEST, matchCustomers } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { serviceIn } from '../bookable-services.ts';
import { Changes } from '../changes.ts';
import { isLinked, linksFor, saveLink } from '../sql/google-links.ts';
import { whoIsBooked } from '../sql/google-work.ts';
import { calendarsOf } from './calendars.ts';
import { type GoogleEvent, guestsOf } from './events.ts';
import { doubleBooked, raiseAbout } from './problems.ts';
import { type Listing, survey } from './survey.ts';

/** For each event whose guests include exactly one customer, that customer. */
async function customersOf(context: Context, events: GoogleEvent[]): Promise<Map<GoogleEvent, string>> {
  const emails = [...new Set(events.flatMap(guestsOf))];
  const byEmail = new Map<string, string | null | undefined>();
  while (emails.length > 0) {
    const people = emails.splice(0, MOST_PEOPLE_A_REQUEST).map((email) => ({ email }));
    const { matches } = await context.ask(matchCustomers, { people, create: false });
    for (const [at, { email }] of people.entries()) byEmail.set(email, matches[at]?.id);
  }
  return new Map(
    events.flatMap((event) => {
      const [customer, another] = new Set(guestsOf(event).flatMap((email) => byEmail.get(email) ?? []));
      return customer && !another ? [[event, customer]] : [];
    }),
  );
}

/** Makes appointments of the owner's coming events with customers, who can then move or cancel them by phone. */
export async function adoptEvents(context: Context, listing: Listing): Promise<void> {
  const { site, now } = context;
  const crews = calendarsOf(site).get(listing.calendarId) ?? [];
  const withGuests = listing.events.filter((event) => guestsOf(event).length > 0);
  if (withGuests.length === 0) return;
  const links = await linksFor(context.sql, site.id, withGuests, listing.window.end);
  const candidates = survey({ ...listing, events: withGuests }, links).theirs.filter(({ start }) => start > now);
  const customers = await customersOf(
    context,
    candidates.map(({ event }) => event),
  );

  for (const { event, start, end } of candidates) {
    const customer_id = customers.get(event);
    if (!customer_id) continue;
    const adopted = await context.transaction(async (transaction) => {
      const { sql } = transaction;
      await sql.lock(`google/${site.id}`);
      const there = await whoIsBooked(sql, site.id, { start, end });
      const linked = await isLinked(sql, site.id, event.id);
      // It may have been adopted by another replica, or imported from a file as well.
      if (linked || there.some((each) => each.customer_id === customer_id)) return undefined;

      const title = storable(event.summary ?? '');
      const appointment = await new Changes(context, transaction, 'google').adopt({
        customer_id,
        // The title is the owner's private note, so it is never read out as the service.
        service: serviceIn(receptionOf(site).services, title)?.name ?? 'Appointment',
        crew: (crews.find(({ id }) => !there.some(({ crew_id }) => crew_id === id)) ?? crews[0])?.name,
        start,
        end,
        address: event.location && storable(event.location),
      });
      const { id, revision, start_time, end_time } = appointment;
      const link = { event_id: event.id, calendar_id: listing.calendarId, appointment_id: id, adopted: true };
      await saveLink(sql, site.id, { ...link, revision, start_time, end_time });
      return appointment;
    });
    if (adopted?.clashes) raiseAbout(context, doubleBooked, adopted.id, start);
  }
}
