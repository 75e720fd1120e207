import type { z } from 'zod';
import { wordsIn } from '#libs/config/fields.ts';
import type { BookableService } from '#libs/config/sections/booking.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { bookEvent } from '#libs/contracts/calendar.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Acting } from '#libs/contracts/identity.ts';
import { actingFor } from '#libs/service/people.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { spokenPhone } from '#libs/speech/phone.ts';
import { sayDay } from '#libs/speech/say-time.ts';
import { beginningOn, recurringDays } from '#libs/time/repeats.ts';
import { localTime } from '#libs/time/zone.ts';
import { chooseAddress, isSamePlace } from '../addresses.ts';
import { lacksStreet } from '../area/locate.ts';
import { newWork, pairAnswers, repeating } from '../bookable-services.ts';
import { Changes, type Details } from '../changes.ts';
import { claim } from '../claim.ts';
import { asOffered, atAddress } from '../crews.ts';
import { keepAddress } from '../customers.ts';
import { servedPlace } from '../job-address.ts';
import type { Work } from '../rules.ts';
import { amendSeries, seriesWithId } from '../series.ts';
import { type Offered, slotIdsOf } from '../slot-ids.ts';
import { type Appointment, lockTwins } from '../sql/appointments.ts';
import { type CallMemory, recall, remember } from '../sql/call-memory.ts';
import { lockDiary } from '../sql/locks.ts';
import { ceilingMet, countedAs, tellOwner } from './ceilings.ts';
import { restrictionOn } from './only-for.ts';
import { CALLBACK_IF_AGREED, sentences, spokenAppointment, taken, visitOf } from './say.ts';

type Args = z.output<typeof bookEvent.args>;
type Result = z.input<typeof bookEvent.reply>;

// The caller hears which of this many later visits are skipped.
const VISITS_IN_SIGHT = 5;

// Otherwise the model may take one appointment for two.
const BOOKED_BEFORE =
  'It is the one appointment that was booked earlier on this call. A second needs another person (name), address or time.';

// Otherwise the model may answer a correction with a second booking.
const TO_CORRECT =
  'To correct it, do not book again. A time is for check_availability with this appointment_id, an address for update_event, a note for take_message, and a misheard name for update_client. For another service, repeat or person, cancel it first.';

async function readSlot(context: ToolContext, id: string): Promise<[BookableService, Offered]> {
  const ids = await slotIdsOf(context);
  for (const service of receptionOf(context.site).services) {
    const offered = ids.read(id, service);
    if (offered) return [service, offered];
  }
  throw new Failure(
    'invalid',
    'That slot_id is not one of ours for a new booking. To move an appointment, use update_event. Otherwise use check_availability, and copy one exactly.',
  );
}

function answersTo(service: BookableService, given: string[] | undefined): Appointment['answers'] {
  const answers = pairAnswers(service, given);
  if (answers.length === service.questions.length) return answers;
  throw new Failure(
    'invalid',
    `Nothing is booked yet. Ask these, and send one answer each as answers, in order ("not known" will do): ${service.questions.join(' | ')}`,
  );
}

/** The same booking asked twice on one call is one, with whatever the second adds. */
async function amendTwin(changes: Changes, twin: Appointment, work: Work, details: Details): Promise<Appointment> {
  const had = twin.series_id ? await seriesWithId(changes.sql, twin.site, twin.series_id) : undefined;
  const wanted = had && work.series && beginningOn(had.first_day, work.series);
  const isAlike = had?.repeat === work.series?.repeat && had?.last_day === wanted?.last_day;
  if (!isAlike || !work.crews.some(({ id }) => id === twin.crew_id)) {
    throw new Failure(
      'invalid',
      `They already have that time, as appointment_id ${twin.id}. To book it with another repeat, end or staff, cancel it first.`,
    );
  }
  const isTold = !details.notes || twin.notes?.includes(details.notes);
  const notes = isTold ? twin.notes : [twin.notes, details.notes].filter(Boolean).join('\n');
  const added = { ...details, notes, address: twin.address ?? details.address ?? null };
  return work.series ? amendSeries(changes, twin, added) : changes.save(twin, added);
}

function saySkipped(context: ToolContext, visits: Appointment[]): string | undefined {
  const skipped = visits.slice(0, VISITS_IN_SIGHT).filter((visit) => visit.skipped);
  const days = skipped.map(({ start_time }) => sayDay(context, localTime(start_time, context.site.timezone).day));
  return days.length > 0 ? context.phrases.booking.skipping(days) : undefined;
}

function sayLast(context: ToolContext, first: Appointment, { series }: Work): string | undefined {
  const { day } = localTime(first.start_time, context.site.timezone);
  const recurrence = series && beginningOn(day, series);
  const last = recurrence?.last_day && recurringDays(recurrence, { first: day }).at(-1);
  return last ? context.phrases.booking.lastVisit(sayDay(context, last)) : undefined;
}

interface Order {
  acting: Acting;
  work: Work;
  offered: Offered;
  details: Details;
  text_ok?: boolean;
  /** Terms that the caller has not heard, as the time was not offered on this call. */
  unsaid?: string;
  /** Whom the result says it is for. */
  name?: string;
  /** A name was given. A new caller may have given a relative's, so it is said back. */
  isNamed: boolean;
}

/** Nothing is given if the time has gone. */
async function place(context: ToolContext, transaction: Transaction, order: Order): Promise<Result | null> {
  const { site, call, phrases, callerId } = context;
  const { acting, work, offered, details, text_ok } = order;
  const { person } = acting;
  const { sql } = transaction;
  const changes = new Changes(context, transaction, 'call', countedAs(context, acting));
  const asked = {
    call_id: call.id,
    customer_id: person.id,
    service_id: work.service.id,
    start: new Date(offered.start),
  };
  // These are sent together, and Postgres takes their locks in this order.
  const [, ceiling, claimed, twins] = await Promise.all([
    work.series && lockDiary(sql, site.id),
    ceilingMet(context, sql, acting),
    claim(changes, work, offered.start, offered.crew ? {} : { customer_id: person.id, address: details.address }),
    lockTwins(sql, site.id, asked),
  ]);
  const isOwn = person.id === acting.caller_id;
  const confirm = ([row, ...later]: [Appointment, ...Appointment[]], instruction: string): Result => {
    const booked = phrases.booking.booked(
      visitOf(context, row, true, isOwn && !order.isNamed ? undefined : person.name),
    );
    const isSwapped = offered.crew && offered.crew.id !== row.crew_id;
    const say = sentences(
      isSwapped && phrases.booking.notThen(offered.crew?.name),
      booked,
      sayLast(context, row, work),
      saySkipped(context, later),
      order.unsaid,
      phrases.booking.anythingElse,
    );
    return { status: 'booked', ...spokenAppointment(context, row, order.name), say, instruction };
  };

  const twin = twins.find((each) => isSamePlace(each, details.address));
  if (twin) return confirm([await amendTwin(changes, twin, work, details)], BOOKED_BEFORE);
  if (ceiling) {
    await tellOwner(context, transaction, acting, ceiling);
    return { status: 'limit', say: phrases.booking.limit, instruction: `Nothing was booked. ${CALLBACK_IF_AGREED}` };
  }
  if (typeof claimed === 'string') return null;
  const text_phone = callerId ?? person.phone ?? undefined;
  const consent = { text_ok, text_phone, text_phone_spoken: text_phone ? !callerId : undefined };
  const booked_by = isOwn ? undefined : acting.caller_id;
  return confirm(
    await changes.bookClaimed(work, claimed, { ...details, customer_id: person.id, booked_by, consent }),
    TO_CORRECT,
  );
}

/** A number that a caller gives with a booking is the one to ring about it, so the crew must see it. */
function notesOf({ site }: ToolContext, { notes, phone_number = '' }: Args, { person }: Acting): string {
  const given = spokenPhone(phone_number, site.country);
  return [notes, given && given !== person.phone && `Number given for this booking: ${given}`]
    .filter(Boolean)
    .join('\n');
}

const addressHeard = ({ address }: CallMemory): string | undefined =>
  address && !lacksStreet(address) ? address : undefined;

async function bookAsAsked(context: ToolContext, args: Args): Promise<Result> {
  const { sql, site, call, now, phrases } = context;
  // A name may add a customer, so it is passed on only with a slot that is ours.
  const [service, offered] = await readSlot(context, args.slot_id);
  const [acting, memory] = await Promise.all([
    actingFor(context, 'book', args),
    service.needs_address || service.terms ? recall(sql, site.id, call.id) : ({} as CallMemory),
  ]);
  if ('status' in acting) return acting;
  const barred = restrictionOn(context, service, acting.known);
  if (barred) {
    const say = sentences(barred.say, phrases.booking.somethingElse);
    return { status: 'invalid', say, instruction: `Nothing was booked. ${barred.instruction}` };
  }

  const notes = notesOf(context, args, acting);
  const details: Details = { ...(args.address && { address: args.address }), ...(notes && { notes }) };
  let work = repeating(newWork(receptionOf(site), service), offered.repeat, offered.end);
  // Where the site asks for a code, a caller who has given none hears nothing from the file.
  const discreet = !acting.customer_ids.includes(acting.person.id);
  const where =
    service.needs_address && chooseAddress(acting.person.addresses, args.address ?? addressHeard(memory), { discreet });
  if (where) {
    const served = await servedPlace(context, work, where);
    if (served === 'out_of_area') {
      const say = where.isNew ? phrases.booking.outOfArea : phrases.booking.onFileOutOfArea;
      return { status: 'out_of_area', say, instruction: 'Nothing was booked. Do not book a visit there.' };
    }
    work = atAddress(site, work, served.address);
    Object.assign(details, served);
  }
  details.answers = answersTo(service, args.answers);
  const heard = memory.terms?.[service.id];
  const unsaid = service.terms && !heard ? wordsIn(service.terms, context.language) : undefined;
  details.terms = [heard ?? unsaid ?? []].flat();

  const wanted = asOffered(work, offered);
  if (wanted.crews.length === 0) return taken(context, work, { start: offered.start });
  const result = await context.once(async (transaction) => {
    const placed = await place(context, transaction, {
      acting,
      work: wanted,
      offered,
      details,
      unsaid,
      name: discreet && !args.name ? undefined : acting.person.name,
      isNamed: !!args.name,
      text_ok: args.text_ok,
    });
    // The next booking may be for somewhere else, and for longer.
    if (placed && (memory.address || offered.end))
      transaction.include(remember(transaction.sql, site.id, call.id, { address: null, end: null }, now));
    return placed;
  });
  if (!result) return taken(context, wanted, offered);
  if (result.status === 'booked' && where && where.isNew) await keepAddress(context, acting.person.id, where.address);
  return result;
}

/** A tool call that is sent again may be refused only because the first went through, so it gets the first's result. */
export async function book(context: ToolContext, args: Args): Promise<Result> {
  try {
    return await bookAsAsked(context, args);
  } catch (error) {
    const first = error instanceof Failure && error.code === 'invalid' && (await context.storedResult<Result>());
    if (first) return first;
    throw error;
  }
}
