import { weeklyHours } from '#libs/config/fields.ts';
import type { Pass, PassKind } from '#libs/contracts/door.ts';
import { isWithinHours } from '#libs/time/hours.ts';
import type { Day } from '#libs/time/zone.ts';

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
  word_day: Day | null;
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

export function showPass(pass: PassRow, now: Date, zone: string): Pass {
  const { id, kind, value, label, host, schedule, uses, used, after_hours, created_by } = pass;
  const times = { from: pass.valid_from, until: pass.valid_until, schedule, after_hours };
  const standing = { uses, used, state: passState(pass, now, zone) };
  return { id, kind, value, label, host, ...times, ...standing, word_of_the_day: pass.word_day !== null, created_by };
}
