import { createHmac } from 'node:crypto';
import type { BookableService, Crew } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS, dayAt, utcMidnightOf } from '#libs/time/day.ts';
import { type End, REPEATS, type Repeat } from '#libs/time/repeats.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { ensureKey } from './sql/keys.ts';

/** What a caller was offered. */
export interface Offered {
  start: number;
  repeat?: Repeat;
  /** Of a new series. */
  end?: End;
  /** The crew that was named to them. If they `asked` for it, no other will do. */
  crew?: Crew;
  asked?: boolean;
}

// The start, the signature, and if need be the repeat's number, `a` for asked or `n` for named, the crew's place, and
// `v` for a series' count of visits or `u` for its last day.
const PARTS = /^([a-z\d]+)-[a-f\d]{10}(\d)?(?:([an])([a-z\d]+))?(?:-([vu])([a-z\d]{1,5}))?$/;

function writeEnd({ last_day, visits }: End): string {
  if (visits) return `-v${visits.toString(36)}`;
  return last_day ? `-u${(utcMidnightOf(last_day) / DAY_MS).toString(36)}` : '';
}

function readEnd(kind: string, number: number): End {
  return kind === 'v' ? { last_day: null, visits: number } : { last_day: dayAt(number * DAY_MS) };
}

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
  issue(service: BookableService, { start, repeat, end, crew, asked }: Offered, moving = ''): string {
    const time = (start / MINUTE_MS).toString(36);
    const who = crew ? `${asked ? 'a' : 'n'}${this.#crews.indexOf(crew).toString(36)}` : '';
    const extras = `${repeat ? REPEATS.indexOf(repeat) : ''}${who}${end ? writeEnd(end) : ''}`;
    const signed = `${time}${extras && `/${extras}/${crew?.id}`} ${moving} ${service.id}`;
    return `${time}-${createHmac('sha256', this.#key).update(signed).digest('hex').slice(0, 10)}${extras}`;
  }

  /** The offer, if we issued the id for this service, and for moving this appointment or none. */
  read(id: string, service: BookableService, moving?: string): Offered | undefined {
    const [, time = '', repeat, how, place = '', ending, count = ''] = PARTS.exec(id.toLowerCase()) ?? [];
    const offered = {
      start: Number.parseInt(time, 36) * MINUTE_MS,
      repeat: REPEATS[Number(repeat)],
      end: ending ? readEnd(ending, Number.parseInt(count, 36)) : undefined,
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
