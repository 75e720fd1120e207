import { createHmac } from 'node:crypto';
import type { Site } from '#libs/config/site.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { ensureKey } from './sql/keys.ts';

/**
 * Names a start and a service in a few characters that a model can copy but not make up. It holds no crew and no call,
 * and reserves nothing: the rules judge the time again when it is booked.
 */
class SlotIds {
  readonly #key: string;

  constructor(key: string) {
    this.#key = key;
  }

  /** `moving` is the appointment that the time was offered for, if any. */
  issue(service: string, start: number, moving = ''): string {
    const time = (start / MINUTE_MS).toString(36);
    const mark = createHmac('sha256', this.#key).update(`${time} ${moving} ${service}`).digest('hex');
    return `${time}-${mark.slice(0, 10)}`;
  }

  /** The start, if we issued the id for this service, and for moving this appointment or none. */
  startOf(id: string, service: string, moving?: string): number | undefined {
    const start = Number.parseInt(id, 36) * MINUTE_MS;
    return sameSecret(id.toLowerCase(), this.issue(service, start, moving)) ? start : undefined;
  }
}

const bySite = new WeakMap<Site, SlotIds>();

export async function slotIdsOf({ site, sql }: Context): Promise<SlotIds> {
  const ids = bySite.get(site) ?? new SlotIds(await ensureKey(sql, site.id, 'slots'));
  bySite.set(site, ids);
  return ids;
}
