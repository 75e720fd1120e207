import { hash } from 'node:crypto';
import type { Call, CallServer } from '#libs/contracts/call.ts';
import type { Approval, LogEntry, PassKind } from '#libs/contracts/door.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import type { Language } from '#libs/language/languages.ts';
import { type Heard, writtenKey } from '../hearing/names.ts';
import { GRANT_MS } from './limits.ts';

export type Opening = NonNullable<LogEntry['opening']>;
export type Outcome = NonNullable<Approval['outcome']>;

/** One call to the door. The migrations say what each field is for. */
export interface Visit {
  call_id: string;
  seq: number;
  at: Date;
  ended: boolean;
  greeting: string | null;
  language: Language | null;
  visitor: string | null;
  host: string | null;
  note: string | null;
  concern: string | null;
  name_hashes: string[];
  misses: number;
  missed_at: Date | null;
  missed_calls: string[];
  missed_kinds: PassKind[];
  asked_for_name: boolean;
  attempts: Heard[];
  approval_id: string | null;
  asked_at: Date | null;
  expires_at: Date | null;
  outcome: Outcome | null;
  decision: Decision | null;
  reason: string | null;
  pass_id: string | null;
  pass_label: string | null;
  customer_id: string | null;
  decided_by: string | null;
  acting_until: Date | null;
  opener: string | null;
  opening: Opening | null;
  transferred: boolean;
  flagged: boolean;
  call: Call | null;
  /** Where the call's assistant sends its messages, if we built it. */
  server: CallServer | null;
}

export function isWaiting({ approval_id, outcome }: Visit): boolean {
  return approval_id !== null && outcome === null;
}

/** After injection wording no pass works, but a person may still decide. Every other decision is final. */
export function isOver({ ended, decision, reason }: Visit): boolean {
  return ended || (decision !== null && reason !== 'injection');
}

export function hashName(name: string): string {
  return hash('sha256', writtenKey(name), 'base64url');
}

const MAX_NAMES = 20;

export function withNames(visit: Visit, names: string[]): Visit {
  return { ...visit, name_hashes: [...new Set([...visit.name_hashes, ...names.map(hashName)])].slice(-MAX_NAMES) };
}

function actingFrom(now: Date): Pick<Visit, 'acting_until'> {
  return { acting_until: new Date(now.getTime() + GRANT_MS) };
}

/** Whatever ends a visit ends its wait for an approver too, and the names that it tried are forgotten. */
function endWait(visit: Visit, outcome: Outcome): Visit {
  return { ...visit, attempts: [], outcome: isWaiting(visit) ? outcome : visit.outcome };
}

/** The grant is spent as it is made: only the change that makes it may run the opener, and it is made once. */
export function grant(visit: Visit, reason: string, now: Date): Visit {
  const forgiven = { misses: 0, missed_kinds: [], missed_at: null };
  return {
    ...endWait(visit, 'failed'),
    ...actingFrom(now),
    ...forgiven,
    decision: 'granted',
    reason,
    opening: 'unknown',
  };
}

export function deny(visit: Visit, reason: string): Visit {
  return { ...endWait(visit, 'failed'), decision: 'denied', reason };
}

export function transfer(visit: Visit, reason: string, now: Date): Visit {
  // Nothing after a grant changes it, and whoever answers the office phone may open the door.
  const decided = visit.decision === 'granted' ? {} : ({ decision: 'transfer', reason, opening: 'unknown' } as const);
  return { ...endWait(visit, 'failed'), ...actingFrom(now), ...decided };
}

export function hangUp(visit: Visit): Visit {
  return { ...endWait(visit, 'hung_up'), ended: true, call: null, server: null };
}

/** Ends a wait that is past its time: for an approver, or for a replica that died while it was acting. */
export function giveUp(visit: Visit, now: Date): Visit {
  if (isWaiting(visit)) return transfer({ ...visit, outcome: 'timed_out' }, 'no_answer', now);
  return visit.acting_until ? { ...visit, ...actingFrom(now) } : visit;
}

/** When the present wait is past its time, if there is one. */
export function dueAt(visit: Visit): Date | null {
  return isWaiting(visit) ? visit.expires_at : visit.acting_until;
}

export function isOverdue(visit: Visit, now: Date): boolean {
  const due = dueAt(visit);
  return due !== null && due <= now;
}

/** What the visitor got: one whose grant could not be carried out was put through. */
export function resultOf({ decision, opening }: Visit): Decision | null {
  return decision === 'granted' && opening !== 'accepted' ? 'transfer' : decision;
}

/** Whether the opener's request was accepted, once that is known. */
export function wasOpened({ decision, opening, acting_until }: Visit): boolean | null {
  if (decision !== 'granted') return null;
  return opening === 'accepted' || (acting_until ? null : false);
}

export function showEntry(visit: Visit): LogEntry {
  const { at, visitor, decision, reason, pass_id, host, decided_by, misses, opener, opening, ended } = visit;
  const who = { visitor, host, note: [visit.note, visit.concern].filter(Boolean).join('\n') || null };
  return {
    vapi_call_id: visit.call_id,
    at,
    ...who,
    decision,
    reason,
    pass_id,
    pass_label: visit.pass_label,
    decided_by,
    misses,
    opener,
    opened: wasOpened(visit),
    opening,
    ended,
  };
}
