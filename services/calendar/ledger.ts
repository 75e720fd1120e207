import { randomUUID } from 'node:crypto';
import { receptionOf } from '#libs/config/sites.ts';
import type { ChangeKind } from '#libs/contracts/calendar.ts';
import { appointmentBooked, appointmentCancelled, appointmentMoved } from '#libs/contracts/events/calendar.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { crewOf } from './bookable-services.ts';
import { outsideCalendar } from './outside-calendar.ts';
import { type Appointment, insertAppointments, type Source, saveAppointments } from './sql/appointments.ts';
import { addToHistory, type Before, type Counted } from './sql/history.ts';

/** An appointment as it is to be, and as it was unless it is new. */
export interface Edit {
  was?: Appointment;
  row: Appointment;
}

/** How a change is made known. Only its first edit is news: the rest are the visits that follow it. */
export interface News {
  following?: boolean;
  /** The customer has no need to hear of it. */
  quiet?: boolean;
  /** Nobody chose it, so it has no place in the history. */
  routine?: boolean;
  /** The edits have nothing to do with each other, so each is news. */
  apart?: boolean;
  /** The caller's answer about texts, and the number that it is for. */
  consent?: { text_ok?: boolean; text_phone?: string; text_phone_spoken?: boolean };
  ended?: Before['ended'];
}

export type Placement = Pick<
  Appointment,
  'crew_id' | 'crew' | 'start_time' | 'end_time' | 'free_at' | 'window_start' | 'window_end'
>;

const FACTS = { booked: appointmentBooked, rescheduled: appointmentMoved, cancelled: appointmentCancelled };
type FactData = (typeof FACTS)[keyof typeof FACTS]['data'];

/** Twelve hex digits: short enough for a model to copy, and within what Google allows in an event id. */
export const newId = (): string => randomUUID().slice(-12);

/** Booked, and not yet over. A customer waits until their window closes, whatever was planned. */
export function isComing({ status, end_time, window_end }: Appointment, now: Date): boolean {
  return status === 'booked' && (end_time > now || (window_end ?? end_time) > now);
}

export function windowOf({ window_start, window_end }: Appointment): { start: Date; end: Date } | undefined {
  return window_start && window_end ? { start: window_start, end: window_end } : undefined;
}

const isRetimed = (was: Appointment, row: Appointment): boolean =>
  +was.start_time !== +row.start_time || +was.end_time !== +row.end_time;

function changeIn({ was, row }: Edit): ChangeKind {
  const [stood, stands] = [!!was && was.status !== 'cancelled', row.status !== 'cancelled'];
  if (stood !== stands) return stands ? 'booked' : 'cancelled';
  return was && stands && (isRetimed(was, row) || was.crew_id !== row.crew_id) ? 'rescheduled' : 'edited';
}

/**
 * Writes appointments, each with the fact, the history and the outside calendar's copy that go with its change. One that
 * is not new must have been read with a lock in the same transaction.
 */
export class Ledger {
  readonly context: Context;
  readonly transaction: Transaction;
  readonly source: Source | 'erasure';
  readonly #caller: Counted;

  constructor(context: Context, transaction: Transaction, source: Source | 'erasure', caller?: Counted) {
    this.context = context;
    this.transaction = transaction;
    this.source = source;
    this.#caller = caller ?? { reach: null, anonymous: false };
  }

  get sql(): Sql {
    return this.transaction.sql;
  }

  /** A new appointment, not yet written. */
  draft(given: Partial<Appointment> & Placement & Pick<Appointment, 'service_id' | 'service'>): Appointment {
    const { site, callId, now } = this.context;
    const row: Record<string, unknown> = {
      site: site.id,
      id: newId(),
      status: 'booked',
      customer_id: null,
      booked_by: null,
      clashes: false,
      address: null,
      address_flag: null,
      notes: null,
      answers: [],
      terms: [],
      accepted: [],
      series_id: null,
      repeat: null,
      on_pattern: false,
      skipped: null,
      source: this.source,
      call_id: (this.source === 'call' && callId) || null,
      import_key: null,
      revision: 1,
      created_at: now,
      updated_at: now,
    };
    for (const [field, value] of Object.entries(given)) if (value !== undefined) row[field] = value;
    return row as unknown as Appointment;
  }

  /** The revision rises only with a change that is announced, so a reminder stays good through an edit. */
  write(edits: Edit[], news: News = {}): Appointment[] {
    const { context, transaction, sql } = this;
    const written = edits.map(({ was, row }, at) => {
      const change = changeIn({ was, row });
      const revision = was ? was.revision + Number(change !== 'edited') : row.revision;
      const edit = { was, row: { ...row, revision, updated_at: context.now } };
      if (at === 0 && !news.routine) this.#record(edit, change, news);
      if (change !== 'edited' && (was || isComing(row, context.now)))
        this.#announce(edit, change, at === 0 || news.apart ? news : { quiet: true });
      if (was || isComing(row, context.now)) outsideCalendar.send(context, transaction, row.id);
      return edit;
    });
    const [changed, added] = [written.filter(({ was }) => was), written.filter(({ was }) => !was)];
    const rowsOf = (some: Edit[]): Appointment[] => some.map(({ row }) => row);
    // In this order, a new visit may take the place that an old one leaves.
    if (changed.length > 0) transaction.include(saveAppointments(sql, context.site.id, rowsOf(changed)));
    if (added.length > 0) transaction.include(insertAppointments(sql, rowsOf(added)));
    return rowsOf(written);
  }

  /** Writes one change to one appointment. */
  save(was: Appointment, fields: Partial<Appointment>, news?: News): Appointment {
    return this.write([{ was, row: { ...was, ...fields } }], news)[0] as Appointment;
  }

  #record({ was, row }: Edit, change: ChangeKind, { following, ended }: News): void {
    const { site, callId, actor, now } = this.context;
    if (this.source === 'erasure') return;
    const before = was && {
      status: was.status,
      start_time: was.start_time.toISOString(),
      crew: was.crew,
      crew_id: was.crew_id,
      address: was.address,
      notes: was.notes,
      repeat: was.repeat,
      ended,
    };
    const entry = {
      ...this.#caller,
      appointment_id: row.id,
      change,
      scope: following ? ('following' as const) : ('one' as const),
      source: this.source,
      actor: actor ?? null,
      call_id: (this.source === 'call' && callId) || null,
      at: now,
      before: before ?? null,
      revision: row.revision,
    };
    this.transaction.include(addToHistory(this.sql, site.id, entry));
  }

  #announce({ was, row }: Edit, change: keyof typeof FACTS, { following, quiet, consent }: News): void {
    const { id, service, crew, start_time, end_time, revision } = row;
    const by_name = crewOf(receptionOf(this.context.site), row)?.by_name;
    // A customer who was never told who comes, or at what minute of a window, sees no change in either.
    const keepsPromise = was?.window_start
      ? +was.window_start === Number(row.window_start)
      : was && !isRetimed(was, row);
    const isUnseen = change === 'rescheduled' && keepsPromise && !by_name && was?.repeat === row.repeat;
    const data = {
      ...{ service, crew, start_time, end_time, revision, source: this.source, by_name, ...consent },
      window: windowOf(row),
      series_id: row.series_id ?? undefined,
      repeat: (following && row.repeat) || undefined,
      quiet: quiet || isUnseen || undefined,
      booked_by: row.booked_by ?? undefined,
    };
    this.transaction.emit<FactData>(FACTS[change], id, data, { customer_id: row.customer_id ?? undefined });
  }
}
