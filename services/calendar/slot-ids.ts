import { createHmac } from 'node:crypto';
import type { BookableService, Crew } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { REPEATS, type Repeat } from '#libs/time/repeats.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { ensureKey } from './sql/keys.ts';

/** What a caller was offered. */
export interface Offered {
  start: number;
  repeat?: Repeat;
  /** The crew that was named to them. If they `asked` for it, no other will do. */
  crew?: Crew;
  asked?: boolean;
}

// The start, the signature, and if need be the repeat's number, `a` for asked or `n` for named, and the crew's place.
const PARTS = /^([a-z\d]+)-[a-f\d]{10}(\d)?(?:([an])([a-z\d]+))?$/;

/**
 * Names an offer in a few characters that a model can copy but not make up. It holds no call, and reserves nothing: the
 * rules judge the time again when it is booked.
 */
class SlotIds {
  readonly #key: string;
  readonly #crews: Crew[];

  constructor(key: string, crews: Crew[]) {
    this.#key = key;
    this.#crews = crews;
  }

  /** `moving` is the appointment that the time was offered for, if any. */
  issue(service: BookableService, { start, repeat, crew, asked }: Offered, moving = ''): string {
    const time = (start / MINUTE_MS).toString(36);
    const who = crew ? `${asked ? 'a' : 'n'}${this.#crews.indexOf(crew).toString(36)}` : '';
    const extras = `${repeat ? REPEATS.indexOf(repeat) : ''}${who}`;
    const signed = `${time}${extras && `/${extras}/${crew?.id}`} ${moving} ${service.id}`;
    return `${time}-${createHmac('sha256', this.#key).update(signed).digest('hex').slice(0, 10)}${extras}`;
  }

  /** The offer, if we issued the id for this service, and for moving this appointment or none. */
  read(id: string, service: BookableService, moving?: string): Offered | undefined {
    const [, time = '', repeat, how, place = ''] = PARTS.exec(id.toLowerCase()) ?? [];
    const offered = {
      start: Number.parseInt(time, 36) * MINUTE_MS,
      repeat: REPEATS[Number(repeat)],
      crew: this.#crews[Number.parseInt(place, 36)],
      asked: how === 'a',
    };
    return time && sameSecret(id.toLowerCase(), this.issue(service, offered, moving)) ? offered : undefined;
  }
}

const bySite = new WeakMap<Site, SlotIds>();

export async function slotIdsOf({ site, sql }: Context): Promise<SlotIds> {
  const ids = bySite.get(site) ?? new SlotIds(await ensureKey(sql, site.id, 'slots'), receptionOf(site).crews);
  bySite.set(site, ids);
  return ids;
}
