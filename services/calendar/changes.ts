import { randomBytes } from 'node:crypto';
import { receptionOf } from '#libs/config/sites.ts';
import type { AppointmentStatus } from '#libs/contracts/calendar.ts';
import { appointmentBooked, appointmentCancelled, appointmentMoved } from '#libs/contracts/events/calendar.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { crewsFor, serviceNamed } from './bookable-services.ts';
import { outsideCalendar } from './outside-calendar.ts';
import { type Job, judge, type Refusal, type Verdict } from './rules.ts';
import { loadSituation } from './situation.ts';
import {
  type Appointment,
  crewsAtWork,
  insertAppointments,
  lockTwin,
  type Source,
  saveAppointment,
} from './sql/appointments.ts';
import { lockDays, lockSpan } from './sql/busy.ts';
import { addCallChange, type CallChange } from './sql/call-changes.ts';

/** What the customer told us about a job. */
export type Details = Partial<Pick<Appointment, 'address' | 'address_flag' | 'notes' | 'answers'>>;

/** A job that was arranged elsewhere. With no crew named, one that is free takes it. */
export interface Arranged extends Details, Partial<Pick<Appointment, 'status' | 'import_key'>> {
  customer_id: string;
  service: string;
  crew?: string;
  start: Date;
  end: Date;
}

type Times = Pick<Appointment, 'start_time' | 'end_time' | 'free_at'>;

const FACTS = { booked: appointmentBooked, rescheduled: appointmentMoved, cancelled: appointmentCancelled };

/** Twelve hex digits: short enough for a model to copy, and within what Google allows in an event id. */
const newId = (): string => randomBytes(6).toString('hex');
const spanOf = ({ start_time, free_at }: Times): [number, number] => [start_time.getTime(), free_at.getTime()];

/**
 * Every change to an appointment, whoever makes it, with the fact and the outside calendar's copy that go with it. An appointment
 * that is passed in must have been read with a lock in the same transaction.
 */
export class Changes {
  readonly #context: Context;
  readonly #transaction: Transaction;
  readonly #source: Source | 'erasure';

  constructor(context: Context, transaction: Transaction, source: Source | 'erasure') {
    this.#context = context;
    this.#transaction = transaction;
    this.#source = source;
  }

  /** Books a job if the rules allow it. The same booking asked twice on one call is one, with the later details. */
  async book(
    job: Job,
    start: number,
    { text_ok, customer_id, ...details }: Details & { customer_id: string; text_ok?: boolean },
  ): Promise<Appointment | Refusal> {
    const { site, callId } = this.#context;
    const asked = { customer_id, service: job.service, start: new Date(start) };
    const [verdict, twin] = await Promise.all([
      this.#claim(job, start),
      callId && lockTwin(this.#transaction.sql, site.id, { ...asked, call_id: callId }),
    ]);
    if (twin) return this.amend(twin, details);
    if ('refusal' in verdict) return verdict.refusal;
    const times = this.#times(job.service, start, start + job.duration * MINUTE_MS);
    const row = this.#newRow({ ...details, ...times, customer_id, service: job.service, crew: verdict.crews[0] });
    this.#transaction.include(insertAppointments(this.#transaction.sql, [row]));
    this.#announce(row, 'booked', text_ok);
    return row;
  }

  /** Moves an appointment if the rules allow it, and otherwise leaves it as it is. */
  async move(appointment: Appointment, job: Job, start: number): Promise<Appointment | Refusal> {
    if (start === appointment.start_time.getTime() && job.crews[0] === appointment.crew) return appointment;
    const verdict = await this.#claim(job, start);
    if ('refusal' in verdict) return verdict.refusal;
    const times = this.#times(job.service, start, start + job.duration * MINUTE_MS);
    return this.#save(appointment, { ...times, crew: verdict.crews[0], clashes: false }, 'rescheduled');
  }

  /** Follows a move that was made elsewhere, whatever the rules say. */
  async impose(appointment: Appointment, to: { start: Date; end: Date; crew?: string }): Promise<Appointment> {
    const times = this.#times(appointment.service, to.start.getTime(), to.end.getTime());
    const crew = to.crew ?? appointment.crew;
    const [atWork] = await this.#crewsAtWork([{ id: appointment.id, ...times }]);
    return this.#save(appointment, { ...times, crew, clashes: atWork?.includes(crew) }, 'rescheduled');
  }

  /** Takes in a job that was arranged elsewhere, whatever the rules say. */
  async adopt(job: Arranged): Promise<Appointment> {
    const rows = await this.place([job]);
    await this.add(rows);
    return rows[0] as Appointment;
  }

  /** The rows that such jobs would become, with their crews and clashes. Their days stay locked for `add`. */
  async place(jobs: Arranged[]): Promise<Appointment[]> {
    const rows = jobs.map(({ start, end, crew = '', ...job }) =>
      this.#newRow({ ...job, crew, ...this.#times(job.service, start.getTime(), end.getTime()) }),
    );
    const atWork = await this.#crewsAtWork(rows);
    const placed: Appointment[] = [];
    for (const [at, row] of rows.entries()) {
      const alongside = placed.filter((other) => other.start_time < row.free_at && row.start_time < other.free_at);
      const occupied = new Set([...(atWork[at] ?? []), ...alongside.map(({ crew }) => crew)]);
      const able = row.crew ? [row.crew] : crewsFor(receptionOf(this.#context.site), row.service);
      row.crew = able.find((crew) => !occupied.has(crew)) ?? able[0] ?? '';
      if (row.status === 'cancelled') continue;
      row.clashes = occupied.has(row.crew);
      placed.push(row);
    }
    return rows;
  }

  /** Stores placed rows. Those that are over already are history, and no news to anyone. */
  async add(rows: Appointment[]): Promise<void> {
    await insertAppointments(this.#transaction.sql, rows);
    for (const row of rows) if (isComing(row, this.#context.now)) this.#announce(row, 'booked');
  }

  cancel(appointment: Appointment): Appointment {
    if (appointment.status === 'cancelled') return appointment;
    return this.#save(appointment, { status: 'cancelled', clashes: false }, 'cancelled');
  }

  mark(appointment: Appointment, status: Exclude<AppointmentStatus, 'cancelled'>): Appointment {
    return this.#save(appointment, { status });
  }

  /** Changes whose it is, or what they told us. Its time stays. */
  amend(appointment: Appointment, details: Details & { customer_id?: string }): Appointment {
    outsideCalendar.send(this.#context, this.#transaction, appointment.id);
    return this.#save(appointment, details);
  }

  /** Leaves only the service, the crew and the time, and cancels it if it is still to come. */
  erase(appointment: Appointment): Appointment {
    const blank = { address: null, address_flag: null, notes: null, answers: [], call_id: null, import_key: null };
    outsideCalendar.send(this.#context, this.#transaction, appointment.id);
    if (!isComing(appointment, this.#context.now)) return this.#save(appointment, { ...blank, customer_id: null });
    return this.#save(appointment, { ...blank, customer_id: null, status: 'cancelled', clashes: false }, 'cancelled');
  }

  /** Locks a time and judges it. The verdict holds until the transaction ends. */
  async #claim(job: Job, start: number): Promise<Verdict> {
    const { sql } = this.#transaction;
    const locking = lockSpan(sql, this.#context.site.id, [start, start + (job.duration + job.buffer) * MINUTE_MS]);
    const situation = await readUnderLock(locking, () => loadSituation(this.#context, sql, job, start, start));
    return judge(situation, job, start);
  }

  #times(service: string, start: number, end: number): Times {
    const buffer = serviceNamed(receptionOf(this.#context.site), service)?.buffer ?? 0;
    return { start_time: new Date(start), end_time: new Date(end), free_at: new Date(end + buffer * MINUTE_MS) };
  }

  async #crewsAtWork(spans: (Times & { id: string })[]): Promise<string[][]> {
    const { sql } = this.#transaction;
    await lockDays(sql, this.#context.site.id, spans.map(spanOf));
    return crewsAtWork(sql, this.#context.site.id, spans);
  }

  #newRow(given: Partial<Appointment> & Times & Pick<Appointment, 'service' | 'crew'>): Appointment {
    const { site, callId, now } = this.#context;
    return {
      ...given,
      site: site.id,
      id: newId(),
      status: given.status ?? 'booked',
      customer_id: given.customer_id ?? null,
      clashes: false,
      address: given.address ?? null,
      address_flag: given.address_flag ?? null,
      notes: given.notes ?? null,
      answers: given.answers ?? [],
      source: this.#source as Source,
      call_id: (this.#source === 'call' && callId) || null,
      import_key: given.import_key ?? null,
      revision: 1,
      created_at: now,
      updated_at: now,
    };
  }

  /** The revision rises only with a change that is announced, so a reminder stays good through an edit. */
  #save(old: Appointment, fields: Partial<Appointment>, change?: CallChange['change']): Appointment {
    const row = { ...old, ...fields, revision: old.revision + (change ? 1 : 0), updated_at: this.#context.now };
    this.#transaction.include(saveAppointment(this.#transaction.sql, row));
    if (change) this.#announce(row, change);
    return row;
  }

  #announce(row: Appointment, change: CallChange['change'], text_ok?: boolean): void {
    const { id, service, crew, start_time, end_time, revision } = row;
    const { site, callId } = this.#context;
    const data = { service, crew, start_time, end_time, revision, source: this.#source, text_ok };
    this.#transaction.emit<FactData>(FACTS[change], id, data, { customer_id: row.customer_id ?? undefined });
    outsideCalendar.send(this.#context, this.#transaction, id);
    if (this.#source === 'call' && callId) {
      this.#transaction.include(addCallChange(this.#transaction.sql, site.id, callId, { appointment_id: id, change }));
    }
  }
}

type FactData = (typeof FACTS)[keyof typeof FACTS]['data'];

/** Booked, and not yet over. */
export function isComing({ status, end_time }: Appointment, now: Date): boolean {
  return status === 'booked' && end_time > now;
}
