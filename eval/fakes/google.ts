import { createVerify, generateKeyPairSync, randomUUID } from 'node:crypto';
import type { calendar_v3 } from '@googleapis/calendar';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { FakeServer } from '#infra/fakes/fake-server.ts';
import { atLocal, DAY_MS } from '#libs/time/zone.ts';

type Event = calendar_v3.Schema$Event & { id: string };
type Credential = 'service_account' | 'oauth';
type Request = FastifyRequest<{
  Params: { calendar: string; event: string };
  Querystring: Record<string, string | undefined>;
  Body: Event;
}>;

export function googleError(code: number, reason: string): object {
  return { error: { code, message: reason, errors: [{ domain: 'global', reason, message: reason }] } };
}

function refuse(reply: FastifyReply, code: number, reason: string): FastifyReply {
  return reply.code(code).send(googleError(code, reason));
}

/** One calendar, and what its owner can do to it by hand. */
class FakeCalendar {
  readonly all = new Map<string, Event>();
  zone: string;
  /** With `none`, it is not shared with Foyer. */
  access: 'writer' | 'reader' | 'none' = 'writer';

  constructor(zone: string) {
    this.zone = zone;
  }

  /** Those that are not deleted. */
  get events(): Event[] {
    return [...this.all.values()].filter(({ status }) => status !== 'cancelled');
  }

  /** Adds an event, or changes the fields given. */
  put({ id, ...fields }: calendar_v3.Schema$Event): Event {
    const key = id ?? randomUUID().replaceAll('-', '');
    const merged = { status: 'confirmed', ...this.all.get(key), ...fields, id: key, etag: `"${randomUUID()}"` };
    // A null clears a field.
    const event = JSON.parse(JSON.stringify(merged, (_name, value) => value ?? undefined));
    this.all.set(key, event);
    return event;
  }

  delete(id: string): void {
    this.put({ id, status: 'cancelled' });
  }

  msOf({ dateTime, date }: calendar_v3.Schema$EventDateTime = {}): number {
    return date ? atLocal(date, 0, this.zone).getTime() : Date.parse(dateTime ?? '');
  }

  /** A series as its instances before a time. Only `FREQ=DAILY` and `FREQ=WEEKLY` are known, without end or DST. */
  instances(series: Event, until: number): Event[] {
    const step = series.recurrence?.[0]?.includes('WEEKLY') ? 7 * DAY_MS : DAY_MS;
    const [first, length] = [this.msOf(series.start), this.msOf(series.end) - this.msOf(series.start)];
    const at = (ms: number): calendar_v3.Schema$EventDateTime => ({ dateTime: new Date(ms).toISOString() });
    return Array.from({ length: Math.max(0, Math.ceil((until - first) / step)) }, (_, count) => {
      const start = first + count * step;
      const id = `${series.id}_${new Date(start).toISOString().replace(/[-:]|\.000/g, '')}`;
      return {
        ...series,
        id,
        recurrence: undefined,
        recurringEventId: series.id,
        start: at(start),
        end: at(start + length),
      };
    });
  }

  /** An instance of a series can be asked for by its own id. */
  find(id: string): Event | undefined {
    const series = this.all.get(id.replace(/_.*/, ''));
    if (this.all.has(id) || !series) return this.all.get(id);
    return this.instances(series, this.msOf(series.start) + 800 * DAY_MS).find((each) => each.id === id);
  }
}

/** Google's token server, Calendar API and Routes API, with the habits that clients get wrong. */
export class FakeGoogle extends FakeServer {
  /** Small, so that every listing has several pages. */
  pageSize = 3;
  /** The token server answers `invalid_grant`. */
  revoked = false;
  /** What Routes answers. Left out, there is no route. */
  drivingMiles: number | undefined;
  readonly routesKey = randomUUID();
  readonly #keys = generateKeyPairSync('rsa', { modulusLength: 2048 });
  readonly #refreshToken = randomUUID();
  /** Each access token, and the kind of credential that it was given for. */
  readonly #tokens = new Map<string, Credential>();
  readonly #calendars = new Map<string, FakeCalendar>();

  constructor() {
    super();
    this.app.post('/token', (request, reply) => this.#token(request.body as Record<string, string>, reply));
    this.app.post('/distanceMatrix/v2::computeRouteMatrix', (request, reply) => this.#route(request, reply));
    const events = '/calendar/v3/calendars/:calendar/events';
    this.#serve('GET', events, (calendar, request) => this.#list(calendar, request.query));
    this.#serve('POST', events, (calendar, { body }, reply) => {
      if (!/^[a-v0-9]{5,1024}$/.test(body.id)) return refuse(reply, 400, 'invalid');
      if (!(calendar.msOf(body.start) <= calendar.msOf(body.end))) return refuse(reply, 400, 'timeRangeEmpty');
      // Also for an event that was deleted.
      return calendar.all.has(body.id) ? refuse(reply, 409, 'duplicate') : calendar.put(body);
    });
    for (const method of ['GET', 'PATCH', 'DELETE'] as const) {
      this.#serve(method, `${events}/:event`, (calendar, { params, headers, body }, reply) => {
        const event = calendar.find(params.event);
        if (!event) return refuse(reply, 404, 'notFound');
        if (method === 'GET') return event;
        if ((headers['if-match'] ?? event.etag) !== event.etag) return refuse(reply, 412, 'conditionNotMet');
        if (method === 'PATCH') return calendar.put({ ...event, ...body });
        if (event.status === 'cancelled') return refuse(reply, 410, 'deleted');
        calendar.put({ ...event, status: 'cancelled' });
        return reply.code(204).send();
      });
    }
  }

  /** The calendar with that id, made if it is new. */
  calendar(id: string, zone = 'America/New_York'): FakeCalendar {
    const calendar = this.#calendars.get(id) ?? new FakeCalendar(zone);
    this.#calendars.set(id, calendar);
    return calendar;
  }

  /** A site's `google` section, without a calendar. */
  settings(kind: Credential = 'service_account'): object {
    const private_key = this.#keys.privateKey.export({ type: 'pkcs8', format: 'pem' });
    const credentials = {
      service_account: JSON.stringify({ client_email: 'foyer@example.iam.gserviceaccount.com', private_key }),
      oauth: { client_id: 'foyer', client_secret: 'client-secret', refresh_token: this.#refreshToken },
    };
    return { [kind]: credentials[kind], api_url: this.url, token_url: `${this.url}/token` };
  }

  expireTokens(): void {
    this.#tokens.clear();
  }

  #token({ assertion = '', refresh_token }: Record<string, string>, reply: FastifyReply): unknown {
    const [header, claims, signature = ''] = assertion.split('.');
    const signed = createVerify('RSA-SHA256')
      .update(`${header}.${claims}`)
      .verify(this.#keys.publicKey, signature, 'base64url');
    if (this.revoked || !(signed || refresh_token === this.#refreshToken)) {
      return reply.code(400).send({ error: 'invalid_grant', error_description: 'Token has been expired or revoked.' });
    }
    const access_token = randomUUID();
    this.#tokens.set(access_token, signed ? 'service_account' : 'oauth');
    return { access_token, expires_in: 3599, token_type: 'Bearer' };
  }

  #serve(
    method: string,
    url: string,
    handler: (calendar: FakeCalendar, request: Request, reply: FastifyReply) => unknown,
  ): void {
    this.app.route({
      method,
      url,
      handler: async (request: Request, reply) => {
        const token = request.headers.authorization?.replace('Bearer ', '') ?? '';
        if (this.revoked || !this.#tokens.has(token)) return refuse(reply, 401, 'authError');
        const calendar = this.#calendars.get(request.params.calendar);
        if (!calendar || calendar.access === 'none') return refuse(reply, 404, 'notFound');
        if (calendar.access === 'reader' && method !== 'GET') return refuse(reply, 403, 'requiredAccessLevel');
        if (request.body?.attendees?.length && this.#tokens.get(token) === 'service_account') {
          return refuse(reply, 403, 'forbiddenForServiceAccounts');
        }
        return handler(calendar, request, reply);
      },
    });
  }

  #list(calendar: FakeCalendar, query: Request['query']): object {
    const [from, until] = [Date.parse(query.timeMin ?? '1970'), Date.parse(query.timeMax ?? '2100')];
    const expand = (event: Event): Event[] =>
      event.recurrence && query.singleEvents === 'true'
        ? calendar.instances(event, until).filter(({ id }) => !calendar.all.has(id))
        : [event];
    const matching = calendar.events
      .flatMap(expand)
      .filter(
        ({ id, start, end }) =>
          // One with no time is in every window.
          id > (query.pageToken ?? '') && !(calendar.msOf(end) <= from || calendar.msOf(start) >= until),
      )
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    const about = { kind: 'calendar#events', timeZone: calendar.zone, accessRole: calendar.access };
    // A page may be empty although more follow.
    if (!query.pageToken && matching.length > this.pageSize) return { ...about, items: [], nextPageToken: '!' };
    const items = matching.slice(0, Math.min(this.pageSize, Number(query.maxResults ?? 250)));
    return { ...about, items, nextPageToken: items.length < matching.length ? items.at(-1)?.id : undefined };
  }

  #route({ headers }: FastifyRequest, reply: FastifyReply): unknown {
    if (headers['x-goog-api-key'] !== this.routesKey) return refuse(reply, 403, 'forbidden');
    if (!headers['x-goog-fieldmask']) return refuse(reply, 400, 'badRequest');
    if (this.drivingMiles === undefined) return [{ status: {}, condition: 'ROUTE_NOT_FOUND' }];
    return [
      { status: {}, condition: 'ROUTE_EXISTS', distanceMeters: Math.round(this.drivingMiles * 1609.344) || undefined },
    ];
  }
}
