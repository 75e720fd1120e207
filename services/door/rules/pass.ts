import { weeklyHours } from '#libs/config/fields.ts';
import type { Site } from '#libs/config/site.ts';
import type { Pass, PassKind } from '#libs/contracts/door.ts';
import { isWithinHours, type WeeklyHours } from '#libs/time/hours.ts';
import { addDays, atLocal, type Day, localTime, weekdayOf } from '#libs/time/zone.ts';
import { writtenKey } from '../hearing/names.ts';
import { lettersOf } from '../hearing/tokens.ts';

/** What is settled when a pass is made. */
export interface PassTerms {
  kind: PassKind;
  value: string;
  label: string | null;
  host: string | null;
  valid_from: Date;
  valid_until: Date | null;
  schedule: Record<string, string> | null;
  uses: number | null;
  after_hours: boolean;
  lapses: boolean;
  word_day: Day | null;
  appointment_id: string | null;
  customer_id: string | null;
  created_by: string | null;
}

export interface PassRow extends PassTerms {
  id: string;
  seq: number;
  used: number;
  revoked_at: Date | null;
}

export function isOnSchedule(schedule: PassTerms['schedule'], now: Date, zone: string): boolean {
  return !schedule || isWithinHours(weeklyHours.parse(schedule), now, zone);
}

export function passState(pass: PassRow, now: Date, zone: string): Pass['state'] {
  if (pass.revoked_at) return 'revoked';
  if (pass.uses !== null && pass.used >= pass.uses) return 'used_up';
  if (pass.valid_until && pass.valid_until <= now) return 'expired';
  return pass.valid_from <= now && isOnSchedule(pass.schedule, now, zone) ? 'live' : 'waiting';
}

/** Whom the pass is for, if it says. */
export function holderOf({ kind, value, label }: PassTerms): string | null {
  return kind === 'name' ? value : label;
}

/** The same for every way of writing one value. */
export function keyOf({ kind, value }: PassTerms): string {
  return kind === 'name' ? writtenKey(value) : lettersOf(value);
}

function firstWithin(from: Date, all: WeeklyHours[], zone: string): Date | undefined {
  const fits = (moment: Date): boolean => moment >= from && all.every((hours) => isWithinHours(hours, moment, zone));
  if (fits(from)) return from;
  // Hours meet where one of them starts, and within a week if they ever do.
  const days = Array.from({ length: 8 }, (_, at) => addDays(localTime(from, zone).day, at));
  const starts = days.flatMap((day) =>
    all.flatMap((hours) => hours[weekdayOf(day)] ?? []).map(({ start }) => atLocal(day, start, zone)),
  );
  return starts.sort((a, b) => a.getTime() - b.getTime()).find(fits);
}

/** The first moment from now on at which the terms of all these passes hold, within some further hours. */
export function firstChance(passes: PassTerms[], now: Date, zone: string, hours?: WeeklyHours): Date | null {
  const from = new Date(Math.max(now.getTime(), ...passes.map(({ valid_from }) => valid_from.getTime())));
  const schedules = passes.flatMap(({ schedule }) => (schedule ? [weeklyHours.parse(schedule)] : []));
  const first = firstWithin(from, hours ? [...schedules, hours] : schedules, zone);
  return first && passes.every(({ valid_until }) => !valid_until || first < valid_until) ? first : null;
}

export function nextWorks(pass: PassTerms, site: Site, now: Date): Date | null {
  return firstChance([pass], now, site.timezone, pass.after_hours ? undefined : site.door?.hours);
}

export function showPass(pass: PassRow, site: Site, now: Date): Pass {
  const { id, kind, value, label, host, schedule, uses, used, after_hours, lapses, appointment_id, created_by } = pass;
  const state = passState(pass, now, site.timezone);
  const next_works = state === 'live' || state === 'waiting' ? nextWorks(pass, site, now) : null;
  const times = { from: pass.valid_from, until: pass.valid_until, schedule, after_hours, lapses, next_works };
  const origin = { word_of_the_day: pass.word_day !== null, appointment_id, created_by };
  return { id, kind, value, label, host, ...times, uses, used, state, ...origin };
}
