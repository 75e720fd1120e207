import { hash } from 'node:crypto';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { storable } from '#libs/contracts/fields.ts';
import { pendingKeys } from '#libs/db/jobs.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { linksFor, pruneLinks } from '../sql/google-links.ts';
import { claimAlert, listMirrors, saveMirror, saveProblem } from '../sql/google-mirrors.ts';
import { comingForCrews } from '../sql/google-work.ts';
import { adoptEvents } from './adopt.ts';
import { calendarsOf, crewIdsOf, crewNamesOf, isFresh, usesGoogle } from './calendars.ts';
import { GoogleCalendar } from './client.ts';
import { GoogleError } from './errors.ts';
import { type GoogleEvent, overlaps } from './events.ts';
import { calendarUnreadable, eventTimeless, overlapped, raiseAbout } from './problems.ts';
import { behind, type Listing, survey } from './survey.ts';
import { sendToGoogle, syncJob } from './sync-job.ts';

// Longer than any listing takes.
const KEEP_REMOVED_LINKS_MS = 10 * MINUTE_MS;
// Calls that start together share one listing.
const JUST_LISTED_MS = 2000;
const MOST_NAMED = 3;

/** A calendar's id is often somebody's email address. */
function concernOf(calendarId: string): string {
  return hash('sha1', calendarId);
}

// What was last said of each calendar, so that a refresh does not bring back a problem that the owner has dismissed.
const timelessTold = memoize((_site: Site) => new Map<string, string>());

function reportTimeless(context: Context, calendarId: string, timeless: GoogleEvent[]): void {
  const { site } = context;
  const named = timeless
    .slice(0, MOST_NAMED)
    .map(({ id, htmlLink }) => `the event ${id}${htmlLink ? ` (${htmlLink})` : ''}`);
  const events = storable(named.join(' and '));
  if (timelessTold(site).get(calendarId) === events) return;
  timelessTold(site).set(calendarId, events);
  const [concerns, crews] = [concernOf(calendarId), crewNamesOf(site, calendarId).join(', ')];
  if (events) context.raise(eventTimeless, { crews, events, concerns });
  else context.resolve(eventTimeless, concerns);
}

/** Stores a listing, and has every appointment that disagrees with it looked at. */
async function mirror(context: Context, listing: Listing): Promise<void> {
  const { site, now } = context;
  const { calendarId, window, events, listedAt: listed_at } = listing;
  const newClashes = await context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`google/${site.id}`);
    const before = (await listMirrors(sql, site.id)).find(({ id }) => id === calendarId);
    if (before && before.listed_at > listed_at) return [];
    await pruneLinks(sql, site.id, new Date(Date.now() - KEEP_REMOVED_LINKS_MS));
    const [waiting, appointments, links] = await Promise.all([
      pendingKeys(sql, site.id, syncJob.name),
      comingForCrews(sql, site.id, crewIdsOf(site, calendarId), now),
      linksFor(sql, site.id, events, window.start),
    ]);
    const { theirs, timeless, held, changed } = survey(listing, links);
    reportTimeless(context, calendarId, timeless);

    // A waiting job keeps its backoff, unless Google has just come back.
    const due = new Set([...changed, ...behind(calendarId, appointments, links)]);
    for (const id of waiting) {
      if (before?.problem) due.add(id);
      else due.delete(id);
    }
    for (const id of due) sendToGoogle(context, transaction, id);

    // An imported job that is still to be sent may turn out to be the very event that it overlaps.
    const sent = new Set(links.map((link) => link.appointment_id));
    const clashing = appointments.filter(
      (each) => each.status === 'booked' && sent.has(each.id) && theirs.some((span) => overlaps(span, each)),
    );
    const clashes = clashing.map(({ id }) => id);
    await saveMirror(sql, site.id, calendarId, {
      busy: [...theirs, ...held],
      covers_until: window.end,
      synced_at: now,
      listed_at,
      clashes,
    });
    if (before?.problem) transaction.resolve(calendarUnreadable, concernOf(calendarId));
    for (const id of before?.clashes ?? []) if (!clashes.includes(id)) transaction.resolve(overlapped, id);
    return clashing.filter(({ id }) => !before?.clashes.includes(id));
  });
  for (const { id, start } of newClashes) raiseAbout(context, overlapped, id, start);
}

async function refreshCalendar(context: Context, calendarId: string): Promise<void> {
  const { site, now } = context;
  // Two days past the horizon take in the whole of a job that starts on its last day.
  const end = new Date(now.getTime() + receptionOf(site).horizon * MINUTE_MS + 2 * DAY_MS);
  const window = { start: now, end };
  const listedAt = new Date();
  // Half of the time is kept for recording a failure.
  const signal = context.within((context.deadline - Date.now()) / 2).signal;
  const listing = {
    calendarId,
    window,
    listedAt,
    ...(await new GoogleCalendar(site, calendarId, signal).list(window)),
  };
  // An event that could not be adopted still blocks its time.
  await adoptEvents(context.within(10_000), listing).catch((err) =>
    context.log.warn({ err }, 'Events were not adopted'),
  );
  await mirror(context, listing);
}

/** Alerts once for each kind of trouble: at once if a person must mend it, else when bookings stop. */
async function report(context: Context, failures: Map<string, GoogleError>): Promise<void> {
  const { sql, site, now } = context;
  const pressing = new Map<GoogleError['kind'], { ids: string[]; message: string }>();
  for (const [id, { kind, message }] of failures) {
    const { synced_at } = await saveProblem(sql, site.id, id, message);
    if (kind === 'passing' && isFresh(synced_at, now)) continue;
    pressing.set(kind, { ids: [...(pressing.get(kind)?.ids ?? []), id], message });
  }
  for (const [kind, { ids, message }] of pressing) {
    if (!(await claimAlert(sql, site.id, ids, kind))) continue;
    const crews = ids.flatMap((id) => crewNamesOf(site, id)).join(', ');
    for (const id of ids) context.raise(calendarUnreadable, { crews, why: message, concerns: concernOf(id) });
  }
}

/** Brings the mirrors of a site's calendars up to date. */
export async function refresh(context: Context, ids = [...calendarsOf(context.site).keys()]): Promise<void> {
  const failures = new Map<string, GoogleError>();
  const refreshing = ids.map((id) =>
    refreshCalendar(context, id).catch((error) => {
      if (!(error instanceof GoogleError)) throw error;
      failures.set(id, error);
    }),
  );
  await Promise.all(refreshing);
  await report(context, failures);
}

/** Refreshes while the greeting plays, so that the mirror is seconds old when the caller asks for a time. */
export async function refreshForCall(context: Context): Promise<void> {
  const { sql, site } = context;
  if (!usesGoogle(site)) return;
  const mirrors = await listMirrors(sql, site.id);
  const recent = mirrors.filter(({ listed_at }) => Date.now() - Number(listed_at) < JUST_LISTED_MS);
  const due = [...calendarsOf(site).keys()].filter((id) => !recent.some((each) => each.id === id));
  await refresh(context, due);
}
