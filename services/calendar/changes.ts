import { receptionOf } from '#libs/config/sites.ts';
import { groupBy } from '#libs/lists/group-by.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { called, crewOf, crewsFor, serviceOf, unlistedService } from './bookable-services.ts';
import { acceptedOf, type Claim, claim, placementOf } from './claim.ts';
import { breachesOf } from './conflicts.ts';
import { type Edit, isComing, Ledger, type News } from './ledger.ts';
import type { Refusal, Work } from './rules.ts';
import { endSeries, moveSeries, startSeries } from './series.ts';
import { settingOf } from './situation.ts';
import { type Appointment, crewsAtWork } from './sql/appointments.ts';
import { lockDays } from './sql/locks.ts';
import type { Span } from './timetable.ts';

/** What the customer told us about a job, and was told. */
export type Details = Partial<Pick<Appointment, 'address' | 'address_flag' | 'notes' | 'answers' | 'terms'>>;

export interface Booking extends Details {
  customer_id: string;
  booked_by?: string;
  consent?: News['consent'];
}

/** A job that was arranged elsewhere, with its service and crew by name. With no crew, one that is free takes it. */
export interface Arranged extends Details, Partial<Pick<Appointment, 'status' | 'import_key'>> {
  customer_id: string;
  service: string;
  crew?: string;
  start: Date;
  end: Date;
}

export type Occupied = Pick<Appointment, 'crew_id' | 'start_time' | 'free_at'>;

/** Every change to an appointment, whoever makes it. One that takes in a series needs the whole diary locked first. */
export class Changes extends Ledger {
  /** Books work, or a series of it, if the rules allow. */
  async book(work: Work, start: number, booking: Booking): Promise<Appointment | Refusal> {
    const claimed = await claim(this, work, start, booking);
    return typeof claimed === 'string' ? claimed : (await this.bookClaimed(work, claimed, booking))[0];
  }

  /** Gives each visit that was listed, in order. */
  async bookClaimed(
    work: Work,
    claimed: Claim,
    { consent, ...details }: Booking,
  ): Promise<[Appointment, ...Appointment[]]> {
    const row = this.draft({ ...details, ...claimed, service_id: work.service.id, service: work.service.name });
    const [first = row, ...later] = work.series
      ? await startSeries(this, row, work.series, { consent })
      : this.write([{ row }], { consent });
    return [first, ...later];
  }

  /** Moves an appointment, or a series from it on, if the rules allow. A skipped or cancelled one is booked again. */
  async move(appointment: Appointment, work: Work, start: number, details?: Details): Promise<Appointment | Refusal> {
    const isThere = start === +appointment.start_time && work.crews[0]?.id === appointment.crew_id;
    if (isThere && appointment.status === 'booked' && !work.series)
      return details ? this.save(appointment, details) : appointment;
    const claimed = await claim(this, work, start);
    if (typeof claimed === 'string') return claimed;
    // What the owner has accepted holds at the same time, and an unlisted service at any.
    const still = appointment.accepted.filter(
      (breach) => start === +appointment.start_time || breach === 'service_gone',
    );
    const accepted = [...new Set([...claimed.accepted, ...still])];
    const fields = { ...claimed, accepted, status: 'booked' as const, skipped: null, clashes: false };
    if (work.series) return moveSeries(this, appointment, fields, work.series.repeat, details);
    return this.save(appointment, { ...fields, ...details, on_pattern: false });
  }

  /** Follows a move that was made elsewhere, whatever the rules say. */
  async impose(appointment: Appointment, to: { start: Date; end: Date; crew?: string }): Promise<Appointment> {
    const rules = receptionOf(this.context.site);
    const listed = serviceOf(rules, appointment) ?? unlistedService(appointment.service, appointment.service_id);
    const service = { ...listed, duration: (+to.end - +to.start) / MINUTE_MS };
    const crew = called(rules.crews, to.crew ?? '') ??
      crewOf(rules, appointment) ?? { id: appointment.crew_id, name: appointment.crew };
    const placement = placementOf(settingOf(this.context), service, crew, +to.start);
    const [atWork] = await this.#crewsAtWork([{ id: appointment.id, ...placement }]);
    const accepted = await acceptedOf(this, service, placement);
    return this.save(appointment, { ...placement, accepted, on_pattern: false, clashes: !!atWork?.includes(crew.id) });
  }

  /** Takes in a job that was arranged elsewhere, whatever the rules say. */
  async adopt(job: Arranged): Promise<Appointment> {
    const rows = await this.place([job]);
    this.add(rows);
    return rows[0] as Appointment;
  }

  /**
   * The rows that such jobs would become, with their crews and clashes. Their days stay locked for `add`. `drafted` gives
   * the crews that a dry run has put to work at their times.
   */
  async place(jobs: Arranged[], drafted?: (rows: Occupied[]) => Promise<string[][]>): Promise<Appointment[]> {
    const setting = settingOf(this.context);
    const drafts = jobs.map(({ start, end, crew, service: name, ...job }) => {
      const service = called(setting.rules.services, name) ?? unlistedService(name);
      const named = crew && called(setting.rules.crews, crew);
      const able = named ? [named] : crewsFor(setting.rules, service.name);
      const timed = { ...service, duration: (+end - +start) / MINUTE_MS, arrival_window: undefined };
      const placement = placementOf(setting, timed, able[0] ?? { id: '', name: '' }, +start);
      return { able, row: this.draft({ service_id: service.id, service: service.name, ...job, ...placement }) };
    });
    const rows = drafts.map(({ row }) => row);
    const [atWork, atDraftedWork] = await Promise.all([this.#crewsAtWork(rows), drafted?.(rows)]);
    const placed: (Span & { crew_id: string })[] = [];
    for (const [at, { able, row }] of drafts.entries()) {
      const [start, end] = [+row.start_time, +row.free_at];
      const occupied = new Set([...(atWork[at] ?? []), ...(atDraftedWork?.[at] ?? [])]);
      for (const other of placed) if (other.start < end && start < other.end) occupied.add(other.crew_id);
      const free = able.find(({ id }) => !occupied.has(id));
      if (free) Object.assign(row, { crew_id: free.id, crew: free.name });
      if (row.status === 'cancelled') continue;
      row.clashes = !free;
      row.accepted = breachesOf(setting, [], row);
      placed.push({ start, end, crew_id: row.crew_id });
    }
    return rows;
  }

  /** Stores placed rows. Each row's `source` says where it came from, so they get no history. */
  add(rows: Appointment[]): void {
    this.write(
      rows.map((row) => ({ row })),
      { routine: true, apart: true },
    );
  }

  cancel(appointment: Appointment, details?: Details): Appointment {
    if (appointment.status === 'cancelled' && !appointment.skipped) return appointment;
    return this.save(appointment, { ...details, status: 'cancelled', skipped: null, clashes: false });
  }

  /** Cancels a visit and all that follow it. An appointment that is in no series has none. */
  async cancelFollowing(appointment: Appointment, details?: Details): Promise<Appointment> {
    return appointment.series_id ? endSeries(this, appointment, details) : this.cancel(appointment, details);
  }

  /** Leaves only the service, the crew and the time, and cancels those that are still to come. */
  erase(appointments: Appointment[]): void {
    const blank = { address: null, address_flag: null, notes: null, answers: [], call_id: null, import_key: null };
    const edits = appointments.map((was) => {
      const calledOff = isComing(was, this.context.now) && { status: 'cancelled' as const, clashes: false };
      return { was, row: { ...was, ...blank, ...calledOff, customer_id: null, booked_by: null, skipped: null } };
    });
    for (const alike of groupBy(edits, ({ was }) => was.series_id ?? was.id).values()) {
      const coming = ({ was }: Edit): number => Number(!!was && isComing(was, this.context.now));
      this.write(
        alike.sort((a, b) => coming(b) - coming(a)),
        { following: true },
      );
    }
  }

  async #crewsAtWork(rows: Pick<Appointment, 'id' | 'start_time' | 'free_at'>[]): Promise<string[][]> {
    const site = this.context.site.id;
    const spans = rows.map(({ start_time, free_at }) => ({ start: +start_time, end: +free_at }));
    await lockDays(this.sql, site, spans);
    return crewsAtWork(this.sql, site, rows);
  }
}
