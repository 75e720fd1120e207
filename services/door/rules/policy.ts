import type { Site } from '#libs/config/site.ts';
import { doorOf } from '#libs/config/sites.ts';
import type { Call } from '#libs/contracts/call.ts';
import { type DoorStatus, type PassKind, passKind } from '#libs/contracts/door.ts';
import { isWithinHours } from '#libs/time/hours.ts';
import { sameNumber } from '#libs/vapi/caller-number.ts';

export type DoorState = DoorStatus['state'];

/** The state before any after-hours pass is counted. */
export function plainState(site: Site, switchedOn: boolean, now: Date): DoorState {
  const { enabled, hours } = doorOf(site);
  if (!enabled || !switchedOn) return 'off';
  return !hours || isWithinHours(hours, now, site.timezone) ? 'answering' : 'after_hours';
}

function isCallbox(site: Site, call: Call): boolean {
  const { callers } = doorOf(site);
  if (call.web || call.outbound) return false;
  return callers === 'any' || callers.some((number) => sameNumber(site, call.from, number));
}

/** Why a call must go to the office, if it must. */
export function reasonToTransfer(site: Site, state: DoorState, call: Call): string | undefined {
  if (!isCallbox(site, call)) return 'not_callbox';
  if (state === 'off') return 'disabled';
  return state === 'after_hours' ? 'after_hours' : undefined;
}

/** How many more misses each kind of pass may have this hour. */
export function missesLeft(site: Site, missed: PassKind[]): Record<PassKind, number> {
  const left = (kind: PassKind): number => doorOf(site).misses_per_hour - missed.filter((each) => each === kind).length;
  return { word: left('word'), name: left('name'), pin: left('pin') };
}

export function lockedOut(site: Site, missed: PassKind[]): PassKind[] {
  const left = missesLeft(site, missed);
  return passKind.options.filter((kind) => left[kind] <= 0);
}
