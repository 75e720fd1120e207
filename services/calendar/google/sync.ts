import { hash, randomUUID } from 'node:crypto';
import type { Contact } from '#libs/contracts/identity.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import { isoWithOffset, MINUTE_MS } from '#libs/time/zone.ts';
import { Changes } from '../changes.ts';
import { type Appointment, findAppointment, lockAppointment } from '../sql/appointments.ts';
import { findLink, isLinked, type Link, type NewLink, saveLink } from '../sql/google-links.ts';
import { calendarsOf, usesGoogle } from './calendars.ts';
import { type EventFields, GoogleCalendar } from './client.ts';
import { GoogleError } from './errors.ts';
import { type EventText, eventText, NO_TEXT } from './event-text.ts';
import { type GoogleEvent, isFor, type Span, spanOf } from './events.ts';
import { agreedSpan, homeOf, merge, spanOfRow } from './merge.ts';
import { doubleBooked, overruled, raiseAbout } from './problems.ts';

// The refresh alerts the owner to bad credentials, and wakes these jobs once they work again.
const CREDENTIALS_WAIT_MS = 10 * MINUTE_MS;

const hashOf = (text: EventText): string => hash('sha256', JSON.stringify(text), 'base64url');
const isLive = (event: GoogleEvent | undefined): event is GoogleEvent => !!event && event.status !== 'cancelled';

/** Makes one appointment and its event agree. Each step leaves a state from which a repeat can go on. */
class Sync {
  readonly #context: Context;
  readonly #appointment: Appointment;
  readonly #link: Link | undefined;
  readonly #home: string | undefined;

  constructor(context: Context, appointment: Appointment, link: Link | undefined) {
    this.#context = context;
    this.#appointment = appointment;
    this.#link = link;
    this.#home = homeOf(context.site, appointment, link, context.now);
  }

  async run(): Promise<void> {
    const link = this.#link;
    if (!link) return this.#appointment.source === 'import' ? this.#findOrCreate() : this.#create();
    const event = await this.#read(link);
    if (link.calendar_id !== this.#home) {
      await this.#remove(link, event);
      return this.#create();
    }
    if (isLive(event)) return this.#update(link, event);
    if (!event && link.revision === null) return this.#create(link);
    return this.#followDeletion(link);
  }

  /** "Not found" is also Google's answer for a calendar that is not shared, so it counts only once we can see it. */
  async #read({ calendar_id, event_id }: Link): Promise<GoogleEvent | undefined> {
    const calendar = this.#calendar(calendar_id);
    const event = await calendar.get(event_id);
    if (event || !calendarsOf(this.#context.site).has(calendar_id)) return event;
    await calendar.about();
    return calendar.get(event_id);
  }

  /** A job that came from a file may be on the owner's calendar already. */
  async #findOrCreate(): Promise<void> {
    const { id, start_time, end_time } = this.#appointment;
    const { sql, site } = this.#context;
    if (!this.#home) return;
    const [{ events, zone }, customer] = await Promise.all([
      this.#calendar(this.#home).list(spanOfRow(this.#appointment)),
      this.#customer(),
    ]);
    const event = events.find(
      (each) =>
        isLive(each) && customer && isFor(each, customer) && spanOf(each, zone)?.start.getTime() === +start_time,
    );
    if (!event || (await isLinked(sql, site.id, event.id))) return this.#create();
    await this.#save({
      event_id: event.id,
      calendar_id: this.#home,
      appointment_id: id,
      adopted: true,
      revision: this.#appointment.revision,
      start_time,
      end_time,
    });
  }

  /** After an `earlier` try whose answer was lost, the same id makes Google refuse a second copy. */
  async #create(earlier?: Link): Promise<void> {
    const { id, revision, start_time, end_time } = this.#appointment;
    if (!this.#home || end_time <= this.#context.now) return;
    const customer = await this.#customer();
    const text = eventText(this.#appointment, customer, this.#context.site);
    const event_id = earlier?.event_id ?? randomUUID().replaceAll('-', '');
    const link = { event_id, calendar_id: this.#home, appointment_id: id, adopted: false, start_time, end_time };
    await this.#save({ ...link, ...earlier, revision: null, sent_start: start_time, sent_end: end_time });
    await this.#calendar(this.#home).insert(event_id, { ...text, ...this.#times(), attendees: this.#guests(customer) });
    await this.#save({ ...link, revision, text_hash: hashOf(text) });
  }

  async #update(link: Link, event: GoogleEvent): Promise<void> {
    const { revision, start_time, end_time, status } = this.#appointment;
    const theirs = await this.#spanOf(link.calendar_id, event);
    const agreed = agreedSpan(link, theirs);
    // An appointment cannot last no time at all, so such a change is undone.
    const winner = theirs.start < theirs.end ? merge(spanOfRow(this.#appointment), theirs, agreed) : 'ours';
    if (winner === 'theirs' && status === 'booked') return this.#followMove(link, theirs);

    const text = link.adopted ? undefined : eventText(this.#appointment, await this.#customer(), this.#context.site);
    const text_hash = text ? hashOf(text) : null;
    // Only what has changed is sent, which leaves the owner's own edits alone.
    const fields = { ...(text_hash !== link.text_hash && text), ...(winner !== 'same' && this.#times()) };
    if (Object.keys(fields).length > 0) {
      await this.#save({
        ...link,
        start_time: agreed.start,
        end_time: agreed.end,
        sent_start: start_time,
        sent_end: end_time,
      });
      await this.#calendar(link.calendar_id).patch(event, fields);
    }
    await this.#save({ ...link, revision, start_time, end_time, text_hash, sent_start: null, sent_end: null });
    if (winner === 'conflict') raiseAbout(this.#context, overruled, this.#appointment.id, start_time);
  }

  /** Google keeps a deleted event in its trash, so what we wrote is wiped first. */
  async #remove(link: Link, event: GoogleEvent | undefined): Promise<void> {
    const { status, customer_id } = this.#appointment;
    const inUse = calendarsOf(this.#context.site).has(link.calendar_id);
    // An event that the owner made goes only with its job: when that is cancelled, or handed to another crew.
    const ownersRecord = link.adopted && status !== 'cancelled' && (customer_id === null || !inUse);
    if (isLive(event) && !ownersRecord) {
      const calendar = this.#calendar(link.calendar_id);
      if (!link.adopted) {
        await this.#save({ ...link, text_hash: null });
        // A service account may not touch the guests, and has added none.
        await calendar.patch(event, { ...NO_TEXT, ...(this.#context.site.google?.oauth && { attendees: [] }) });
      }
      await calendar.delete(event.id);
    }
    await this.#save(this.#removed(link));
  }

  async #followMove(link: Link, { start, end }: Span, crew?: string): Promise<void> {
    const moved = await this.#follow((changes) => changes.impose(this.#appointment, { start, end, crew }), {
      ...link,
      start_time: start,
      end_time: end,
      sent_start: null,
      sent_end: null,
    });
    if (moved?.clashes) raiseAbout(this.#context, doubleBooked, moved.id, start);
    else if (moved) this.#context.resolve(doubleBooked, moved.id);
  }

  async #followDeletion(link: Link): Promise<void> {
    const { status, start_time } = this.#appointment;
    if (merge(spanOfRow(this.#appointment), undefined, spanOfRow(link)) === 'conflict') {
      await this.#save(this.#removed(link));
      raiseAbout(this.#context, overruled, this.#appointment.id, start_time);
      return this.#create();
    }
    if (status !== 'booked' || start_time <= this.#context.now) return this.#save(this.#removed(link));
    // An event that was handed to another crew's calendar looks deleted from this one.
    for (const [calendar_id, [crew]] of calendarsOf(this.#context.site)) {
      const event = calendar_id === link.calendar_id ? undefined : await this.#calendar(calendar_id).get(link.event_id);
      if (isLive(event))
        return this.#followMove({ ...link, calendar_id }, await this.#spanOf(calendar_id, event), crew?.name);
    }
    await this.#follow(async (changes) => changes.cancel(this.#appointment), this.#removed(link));
  }

  /** Changes the appointment, unless someone else just has: their change has scheduled another run. */
  #follow(change: (changes: Changes) => Promise<Appointment>, link: Link): Promise<Appointment | undefined> {
    const { site } = this.#context;
    return this.#context.transaction(async (transaction) => {
      const current = await lockAppointment(transaction.sql, site.id, this.#appointment.id);
      if (current?.revision !== this.#appointment.revision) return undefined;
      await saveLink(transaction.sql, site.id, link);
      return change(new Changes(this.#context, transaction, 'google'));
    });
  }

  async #spanOf(calendarId: string, event: GoogleEvent): Promise<Span> {
    const zone = event.start?.date ? (await this.#calendar(calendarId).about()).zone : this.#context.site.timezone;
    // An event that has lost its time is given back ours, like one that lasts no time.
    return spanOf(event, zone) ?? { start: this.#appointment.start_time, end: this.#appointment.start_time };
  }

  /** An import invites nobody, or moving in would mail every customer. Nor does a series, with a mail for each visit. */
  #guests(customer: Contact | undefined): EventFields['attendees'] {
    const { source, series_id } = this.#appointment;
    const invites = this.#context.site.google?.invite_customer && source !== 'import' && !series_id;
    return invites && customer?.email ? [{ email: customer.email }] : undefined;
  }

  #customer(): Promise<Contact | undefined> {
    return contactOf(this.#context, this.#appointment.customer_id);
  }

  #times(): EventFields {
    const timeZone = this.#context.site.timezone;
    // A patch merges, so the date of an all-day event must be cleared.
    const at = (moment: Date): EventFields['start'] => ({
      dateTime: isoWithOffset(moment, timeZone),
      timeZone,
      date: null,
    });
    return { start: at(this.#appointment.start_time), end: at(this.#appointment.end_time) };
  }

  #removed(link: Link): Link {
    return { ...link, text_hash: null, removed: true };
  }

  #save(link: NewLink): Promise<void> {
    return saveLink(this.#context.sql, this.#context.site.id, link);
  }

  #calendar(id: string): GoogleCalendar {
    return new GoogleCalendar(this.#context.site, id, this.#context.signal);
  }
}

/** The job behind every change, ours or the owner's. It reads both sides afresh, so order and repeats do not matter. */
export async function syncAppointment(context: Context, { id }: { id: string }): Promise<void> {
  const { sql, site } = context;
  if (!usesGoogle(site)) return;
  const [appointment, link] = await Promise.all([findAppointment(sql, site.id, id), findLink(sql, site.id, id)]);
  try {
    if (appointment) await new Sync(context, appointment, link).run();
  } catch (error) {
    if (error instanceof GoogleError && error.kind === 'credentials') throw new RetryLater(CREDENTIALS_WAIT_MS);
    throw error;
  }
}
