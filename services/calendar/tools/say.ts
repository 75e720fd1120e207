// Offers and appointments in the caller's words, and as the model is given them.

import { remembered } from '#libs/cache/remembered.ts';
import { nameIn } from '#libs/config/fields.ts';
import type { Crew } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { SpokenAppointment, SpokenSlot } from '#libs/contracts/calendar.ts';
import type { OfferedDay, Visit } from '#libs/language/grammar.ts';
import type { Language } from '#libs/language/languages.ts';
import { groupBy } from '#libs/lists/group-by.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { sayClock, sayDay, sayHour, sayPattern, sayTime, sayWhen, type Voice } from '#libs/speech/say-time.ts';
import { type Day, isoWithOffset, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { crewOf, serviceOf } from '../bookable-services.ts';
import { findOffers, insteadOf, type Offer, promisedStart } from '../offers.ts';
import type { Work } from '../rules.ts';
import { searchFor } from '../situation.ts';
import { slotIdsOf } from '../slot-ids.ts';
import type { Appointment } from '../sql/appointments.ts';
import { type Place, remember } from '../sql/call-memory.ts';

/** With no `language`, a service has the name by which the model knows it. */
type SiteVoice = Voice & { site: Site; language?: Language };

const MOST_WORDS = 25;

export const CALLBACK_IF_AGREED = 'Use request_callback if they agree.';

export function outOfArea({ phrases }: ToolContext): { status: 'out_of_area'; say: string; instruction: string } {
  return { status: 'out_of_area', say: phrases.booking.outOfArea, instruction: 'Do not book a visit there.' };
}

/** A site's own words may lack their full stop, without which a voice runs on. */
export function sentences(...parts: (string | false | undefined | null)[]): string {
  return parts.flatMap((part) => (part ? part.replace(/[\p{L}\p{N}%]$/u, '$&.') : [])).join(' ');
}

const staffName = (crew: Crew | undefined): string | undefined => (crew?.by_name ? crew.name : undefined);

/** An appointment as a caller hears of it. One that is told `asSeries` stands for all the visits that follow. */
export function visitOf(voice: SiteVoice, appointment: Appointment, asSeries: boolean, who?: string): Visit {
  const { start_time, window_start, window_end, repeat } = appointment;
  const rules = receptionOf(voice.site);
  const start = window_start ?? start_time;
  const service = serviceOf(rules, appointment) ?? { name: appointment.service };
  return {
    who,
    service: voice.language ? nameIn(service, voice.language) : service.name,
    when: sayWhen(voice, start, window_end),
    staff: staffName(crewOf(rules, appointment)),
    pattern: asSeries && repeat ? sayPattern(voice, repeat, localTime(start_time, voice.site.timezone).day) : undefined,
  };
}

export function spokenAppointment(voice: SiteVoice, appointment: Appointment, name?: string): SpokenAppointment {
  const { id, start_time, window_start, window_end, series_id, repeat } = appointment;
  const rules = receptionOf(voice.site);
  const zone = voice.site.timezone;
  return {
    appointment_id: id,
    service: serviceOf(rules, appointment)?.name ?? appointment.service,
    start_time: isoWithOffset(window_start ?? start_time, zone),
    end_time: window_end ? isoWithOffset(window_end, zone) : undefined,
    spoken: sayTime(voice, window_start ?? start_time, window_end),
    for: name,
    staff: staffName(crewOf(rules, appointment)),
    series_id: series_id ?? undefined,
    repeat: repeat ?? undefined,
  };
}

const endOfWindow = ({ window }: Offer): Date | undefined => window && new Date(window.end);

function byDay({ site }: Voice, offers: Offer[]): Map<Day, Offer[]> {
  return groupBy(offers, (offer) => localTime(new Date(promisedStart(offer)), site.timezone).day);
}

/** A new series has its end said with it, so that the caller hears if it was misread. */
function sayOften(voice: Voice, { series, moving }: Work): string | undefined {
  if (!series) return undefined;
  const { often, inAll, ending } = voice.phrases.booking;
  const end = series.visits ? inAll(series.visits) : series.last_day && ending(sayDay(voice, series.last_day));
  return end && !moving ? `${often[series.repeat]}, ${end}` : often[series.repeat];
}

/** "On Tuesday the twelfth I have eight, ten or two. Which suits?" */
function sayOffers(voice: Voice, work: Work, offers: Offer[]): string {
  const { booking } = voice.phrases;
  const [first] = offers as [Offer];
  const names = new Set(offers.map(({ crews }) => staffName(crews[0])));
  const staff = names.size === 1 ? staffName(first.crews[0]) : undefined;
  const often = sayOften(voice, work);
  // A lone offer is said whole, so that a yes to it needs no read-back.
  if (offers.length === 1) {
    return booking.offerOne({ when: sayWhen(voice, new Date(promisedStart(first)), endOfWindow(first)), staff, often });
  }
  const days = [...byDay(voice, offers)].map(
    ([day, ofDay]): OfferedDay => ({
      day: sayDay(voice, day),
      times: ofDay.map((offer) => ({
        clock: offer.window ? undefined : sayClock(voice, new Date(offer.at), true),
        hour: sayHour(voice, new Date(promisedStart(offer)), endOfWindow(offer), true),
        staff: staff ? undefined : staffName(offer.crews[0]),
      })),
    }),
  );
  return booking.offer({ days, staff, often });
}

export interface Offering {
  slots: SpokenSlot[];
  say: string;
  starts: number[];
}

/**
 * As many of the offers as can be said in few words, after the first of the `openings` that leaves room for one, or else
 * the last. `asked` is whether the crew was asked for.
 */
export async function offering(
  context: ToolContext,
  work: Work,
  all: Offer[],
  { openings, asked }: { openings: string[]; asked?: boolean },
): Promise<Offering> {
  const sayFirst = remembered((count: number) => sayOffers(context, work, all.slice(0, count)));
  const said = (opening: string, offers: Offer[]): string => sentences(opening, sayFirst(offers.length));
  let [opening, offers] = ['', all];
  const isShort = (): boolean => said(opening, offers).split(' ').length <= MOST_WORDS;
  for (opening of openings) {
    offers = all;
    while (offers.length > 1 && !isShort()) offers = offers.slice(0, -1);
    if (isShort()) break;
  }
  // In the order in which they are said, so that "the second one" is the same to the caller and the model.
  offers = [...byDay(context, offers).values()].flat();
  const ids = await slotIdsOf(context);
  const zone = context.site.timezone;
  const series = { repeat: work.series?.repeat, end: work.moving ? undefined : work.series };
  const slots = offers.map((offer) => {
    const { at, window, crews } = offer;
    const start = new Date(promisedStart(offer));
    const crew = crews[0].by_name ? crews[0] : undefined;
    return {
      slot_id: ids.issue(work.service, { start: at, ...series, crew, asked }, work.moving?.id),
      start_time: isoWithOffset(start, zone),
      end_time: isoWithOffset(new Date(window?.end ?? at + work.service.duration * MINUTE_MS), zone),
      spoken: sayTime(context, start, endOfWindow(offer)),
      staff: crew?.name,
    };
  });
  return { slots, say: said(opening, offers), starts: offers.map(promisedStart) };
}

/** The answer when a time has gone. It carries others, which saves the caller a turn. */
export async function taken(
  context: ToolContext,
  work: Work,
  { start, asked, place }: { start: number; asked?: boolean; place?: Place },
): Promise<{ status: 'taken'; slots: SpokenSlot[]; say: string; instruction: string }> {
  const { site, sql, call, now, phrases } = context;
  const { offers } = await findOffers(searchFor(context, work), insteadOf(start, site.timezone));
  const outcome = work.moving ? 'Their appointment stays as it was.' : 'Nothing was booked.';
  if (offers.length === 0) {
    const say = sentences(phrases.booking.gone, phrases.booking.nothingFree);
    return { status: 'taken', slots: [], say, instruction: sentences(outcome, CALLBACK_IF_AGREED) };
  }
  const { slots, say, starts } = await offering(context, work, offers, { openings: [phrases.booking.gone], asked });
  await remember(sql, site.id, call.id, { offer: { starts, moving: work.moving?.id, place } }, now);
  return { status: 'taken', slots, say, instruction: `${outcome} Try again with the slot that they choose.` };
}
