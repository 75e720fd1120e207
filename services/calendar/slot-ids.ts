import { createHmac } from 'node:crypto';
import type { Site } from '#libs/config/site.ts';
import { sameSecret } from '#libs/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { ensureKey } from './sql/keys.ts';

/**
 * Names a start and a service in a few characters that a model can copy but not make up. It holds no crew and no call,
 * and reserves nothing: the rules judge the time again when it is booked.
 */
export class SlotIds {
  readonly #key: string;

  constructor(key: string) {
    this.#key = key;
  }

  issue(service: string, start: number): string {
    const time = (start / MINUTE_MS).toString(36);
    return `${time}-${createHmac('sha256', this.#key).update(`${time} ${service}`).digest('hex').slice(0, 10)}`;
  }

  /** The start, if we issued the id for this service. */
  startOf(id: string, service: string): number | undefined {
    const start = Number.parseInt(id, 36) * MINUTE_MS;
    return sameSecret(id.toLowerCase(), this.issue(service, start)) ? start : undefined;
  }
}

const bySite = new WeakMap<Site, SlotIds>();

export async function slotIdsOf({ site, sql }: Context): Promise<SlotIds> {
  const ids = bySite.get(site) ?? new SlotIds(await ensureKey(sql, site.id, 'slots'));
  bySite.set(site, ids);
  return ids;
}
