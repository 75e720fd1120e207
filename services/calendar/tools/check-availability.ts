import type { z } from 'zod';
import { wordsIn } from '#libs/config/fields.ts';
import type { BookableService, Crew } from '#libs/config/sections/booking.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { type checkAvailability, SAME_AS_LAST_TIME } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { type Contact, whoIsCalling } from '#libs/contracts/identity.ts';
import { actingFor } from '#libs/service/people.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { sayDay } from '#libs/speech/say-time.ts';
import { readWhen, type When } from '#libs/speech/when.ts';
import { checkAddress } from '../area/check.ts';
import { lacksStreet } from '../area/locate.ts';
import {
  called,
  chooseFrom,
  chooseService,
  crewOf,
  movingWork,
  newWork,
  preferring,
  repeating,
  serviceOf,
} from '../bookable-services.ts';
import { atAddress, movedTo, onlyFor, staffOf } from '../crews.ts';
import { newPlace } from '../job-address.ts';
import { isComing } from '../ledger.ts';
import { bookableDays, findOffers, type Offers, touches } from '../offers.ts';
import type { Work } from '../rules.ts';
import { withFollowing } from '../series.ts';
import { searchFor } from '../situation.ts';
import { type Appointment, findAppointment, lastCrew } from '../sql/appointments.ts';
import { type CallMemory, type Place, recall, remember } from '../sql/call-memory.ts';
import { LOOK_IT_UP, ownedBy } from './caller.ts';
import { type Restriction, restrictionOn } from './only-for.ts';
import { CALLBACK_IF_AGREED, offering, outOfArea, sentences } from './say.ts';

type Args = z.output<typeof checkAvailability.args>;
type Result = z.input<typeof checkAvailability.reply>;

/** What is to be given a time, before the caller's wish is read. */
interface Subject {
  /** With every crew that could take it. */
  work: Work;
  /** The one who was asked for. */
  staff?: Crew;
  visit?: Appointment;
  /** Where the visit is to be instead. */
  place?: Place;
  /** Why the caller could not book it for themselves. */
  barred?: Restriction;
  /** What the model does once the caller has chosen. */
  next: string | Promise<string>;
}

const READ_BACK = 'When they pick one, read back its `spoken` and get a yes';
// Its own time is not free for another booking until it is cancelled.
const REPLACE_IT = 'book that without appointment_id, and cancel this one. If both are at one time, cancel first.';

function chooseStaff({ site }: ToolContext, work: Work, name: string): Crew {
  const able = staffOf(receptionOf(site)).filter((crew) => work.crews.includes(crew));
  const crew = called(able, name);
  if (crew) return crew;
  if (able.length === 0) throw new Failure('invalid', `Nobody can be asked for by name for this. Leave out staff.`);
  const names = able.map(({ name }) => name);
  throw chooseFrom(`staff for ${work.service.name}`, names);
}

const wantsTheSame = ({ staff }: Args): boolean => staff?.toLowerCase() === SAME_AS_LAST_TIME;

const noneThere = (context: ToolContext): Result => ({ ...outOfArea(context), slots: [] });

/** A move keeps the service, so a caller who wants another must not be offered times for the old one. */
function refuseOtherService({ site }: ToolContext, visit: Appointment, asked: string | undefined): void {
  const rules = receptionOf(site);
  const [own, other] = [serviceOf(rules, visit), asked && called(rules.services, asked)];
  if (own && other && own !== other) {
    throw new Failure(
      'invalid',
      `That appointment is ${own.name}. To move it, leave out service. To have ${other.name} instead, ${REPLACE_IT}`,
    );
  }
}

async function toMove(
  context: ToolContext,
  args: Args,
  id: string,
  recalling: Promise<CallMemory>,
): Promise<Subject | Result> {
  const { sql, site, now } = context;
  const [acting, found] = await Promise.all([actingFor(context, 'manage'), findAppointment(sql, site.id, id)]);
  if ('status' in acting) return { ...acting, status: 'invalid', slots: [] };
  const visit = ownedBy(acting, found);
  if (!visit || !isComing(visit, now))
    throw new Failure('invalid', `${LOOK_IT_UP} For a new booking, leave out appointment_id.`);
  refuseOtherService(context, visit, args.service);
  const { offer } = await recalling;
  const earlier = offer?.moving === id ? offer.place : undefined;
  const place = args.address ? await newPlace(context, visit, acting, args.address) : earlier;
  if (place === 'out_of_area') return noneThere(context);
  const work = movedTo(site, movingWork(receptionOf(site), visit), visit, place);
  const own = crewOf(receptionOf(site), visit);
  const staff = args.staff && !wantsTheSame(args) ? chooseStaff(context, work, args.staff) : own?.by_name && own;
  return { work, visit, place, staff: staff || undefined, next: `${READ_BACK}, then use update_event.` };
}

/** An offer can be made without knowing. */
async function callerOf(context: ToolContext): Promise<Contact | null | undefined> {
  const reply = await context.ask(whoIsCalling, { call: context.call }).catch(() => undefined);
  return reply?.discreet ? undefined : reply?.customer;
}

function addressToAsk(
  caller: Contact | null | undefined,
  given: string | undefined,
  isPlaced: boolean,
): string | false {
  if (given && !isPlaced) return 'the whole address, with its postal code';
  if (given) return lacksStreet(given) && 'the street address';
  if (caller === undefined) return 'the address, unless one is on file';
  return caller?.addresses.length ? caller.addresses.length > 1 && 'which of their addresses' : 'the address';
}

/** All that `book_event` will need is named now, so that it need not be refused for the lack of something. */
function stepsToBook(context: ToolContext, service: BookableService, address: string | false): string {
  const wanted = [
    context.callerId ? 'their full name, if not known' : 'their full name and phone number, if not known',
    service.needs_address && address,
    service.questions.length > 0 && `these, for answers: ${service.questions.join(' | ')}`,
  ];
  return `${READ_BACK}. Before book_event, ask: ${wanted.filter(Boolean).join('; ')}.`;
}

/** It is said and not yet enforced, as the visit may be for another, or the caller on file under another number. */
async function restrictionOnCaller(context: ToolContext, service: BookableService): Promise<Restriction | undefined> {
  if (service.for === 'anyone') return undefined;
  const acting = await actingFor(context, 'book').catch(() => undefined);
  return restrictionOn(context, service, !!acting && 'known' in acting && acting.known);
}

async function toBook(context: ToolContext, args: Args, recalling: Promise<CallMemory>): Promise<Subject | Result> {
  const { sql, site, now } = context;
  const rules = receptionOf(site);
  const service = chooseService(rules, args.service);
  const anywhere = newWork(rules, service);
  const [needsFile, hasStaff] = [service.needs_address && !args.address, anywhere.crews.some(({ by_name }) => by_name)];
  const calling = needsFile || hasStaff ? callerOf(context) : Promise.resolve(undefined);
  // Unless who is calling decides the crew, the search need not wait to hear.
  const decidesCrew = hasStaff || anywhere.crews.some(({ zips }) => zips);
  const [memory, caller, barred] = await Promise.all([
    recalling,
    decidesCrew ? calling : undefined,
    restrictionOnCaller(context, service),
  ]);
  const given = service.needs_address ? (args.address ?? memory.address ?? undefined) : undefined;
  const area = given ? await checkAddress(context, given) : undefined;
  const onFile = service.needs_address && caller?.addresses.length === 1 ? caller.addresses[0] : undefined;
  const there = atAddress(site, anywhere, given ?? onFile);
  if (area?.status === 'out_of_area' || (given && there.crews.length === 0)) {
    await remember(sql, site.id, context.call.id, { address: null }, now);
    return noneThere(context);
  }

  const work = there.crews.length > 0 ? there : anywhere;
  const last = caller && staffOf(rules).length > 0 ? await lastCrew(sql, site.id, caller.id, now) : undefined;
  const wanted = wantsTheSame(args) ? (staffOf(rules).find(({ id }) => id === last)?.name ?? args.staff) : args.staff;
  return {
    work: preferring(work, last),
    staff: wanted ? chooseStaff(context, work, wanted) : undefined,
    barred,
    next: calling.then((known) =>
      sentences(
        stepsToBook(context, service, addressToAsk(known, given, area?.status !== 'ambiguous')),
        barred &&
          `Unless it is for another, or client_lookup finds otherwise, it will be refused. ${barred.instruction}`,
      ),
    ),
  };
}

function readWish(
  { site, now }: ToolContext,
  { when, repeat }: Args,
  { work, visit }: Subject,
  { offer }: CallMemory,
): When {
  const { duration, hours = receptionOf(site).hours } = work.service;
  return readWhen(when, {
    ...{ now, zone: site.timezone, country: site.country, hours, duration, repeat },
    // Times that were offered for something else are nothing to count from.
    offered: offer?.moving === visit?.id ? offer?.starts.map((at) => new Date(at)) : undefined,
    visit: visit?.window_start ?? visit?.start_time,
  });
}

async function withRepeat(
  { sql, site }: ToolContext,
  { work, visit }: Subject,
  args: Args,
  when: When,
  memory: CallMemory,
): Promise<Work> {
  const repeat = args.repeat ?? when.repeat;
  // An end that was said holds when they go on to ask for another time.
  if (!visit) return repeating(work, repeat, when.end ?? memory.end ?? undefined);
  if (when.end)
    throw new Failure(
      'invalid',
      'A move keeps the end. To end a series, use delete_event with scope following on the first visit that is not wanted.',
    );
  if (repeat && !visit.series_id) {
    throw new Failure('invalid', `That is a single visit. To have a series instead, ${REPLACE_IT}`);
  }
  const isWhole = args.scope ? args.scope === 'following' : !!repeat;
  return isWhole ? withFollowing(sql, site.timezone, visit, work, repeat) : work;
}

/** When the one who was asked for cannot come as wished, another who can is mentioned, but not offered in their place. */
async function whoElse(
  context: ToolContext,
  work: Work,
  staff: Crew,
  when: When,
  own: Offers,
): Promise<string | undefined> {
  const crews = work.crews.filter((crew) => crew.by_name && crew !== staff);
  const isMet = own.status === 'available';
  if (crews.length === 0 || (isMet && when.prefer !== 'earliest')) return undefined;
  const { status, offers } = await findOffers(searchFor(context, { ...work, crews }), when);
  const [[other], [theirs]] = [offers, own.offers.toSorted((a, b) => a.at - b.at)];
  if (!other || (theirs && status !== 'available' && other.day >= theirs.day)) return undefined;
  const { booking } = context.phrases;
  if (!theirs || other.day < theirs.day) return booking.freeSooner(other.crews[0].name);
  return isMet ? undefined : booking.freeThen(other.crews[0].name);
}

function whyNot(context: ToolContext, work: Work, when: When, { offers }: Offers, staff?: Crew): string {
  const { booking } = context.phrases;
  if (offers.some((offer) => offer.window && when.wishes.some((wish) => touches(wish, offer))))
    return booking.onlyWindows;
  const { last } = bookableDays(searchFor(context, work));
  return when.wishes.every(({ first }) => first > last)
    ? booking.onlyUpTo(sayDay(context, last))
    : booking.notThen(staff?.name);
}

export async function offerTimes(context: ToolContext, args: Args): Promise<Result> {
  const { sql, site, call, now, phrases, language } = context;
  const recalling = recall(sql, site.id, call.id);
  const [memory, subject] = await Promise.all([
    recalling,
    args.appointment_id ? toMove(context, args, args.appointment_id, recalling) : toBook(context, args, recalling),
  ]);
  if ('status' in subject) return subject;
  const { staff, visit, place, barred } = subject;
  const when = readWish(context, args, subject, memory);
  const anyone = await withRepeat(context, subject, args, when, memory);
  const work = onlyFor(anyone, staff);
  const found = await findOffers(searchFor(context, work), when);
  const { status } = found;
  const other = staff && (await whoElse(context, anyone, staff, when, found));
  if (status === 'none') {
    const say = sentences(other, staff ? phrases.booking.noneWith(staff.name) : phrases.booking.nothingFree);
    return { status, slots: [], say, instruction: CALLBACK_IF_AGREED };
  }

  const { id, terms } = work.service;
  const why = other ?? (status === 'alternatives' && whyNot(context, work, when, found, staff));
  const bar = memory.barred !== id && barred?.say;
  const openings = bar ? [sentences(bar, why), bar, sentences(why)] : [sentences(why)];
  const { slots, say, starts } = await offering(context, work, found.offers, { openings, asked: !!staff });
  const toSay = terms && !visit && !memory.terms?.[id] ? wordsIn(terms, language) : undefined;
  const learnt = {
    offer: { starts, moving: visit?.id, place },
    end: when.end,
    barred: bar && say.startsWith(bar) ? id : undefined,
    address: work.service.needs_address && !visit ? args.address : undefined,
    terms: toSay ? { ...memory.terms, [id]: toSay } : undefined,
  };
  await remember(sql, site.id, call.id, learnt, now);
  return { status, slots, say: sentences(toSay, say), instruction: await subject.next };
}
