import type { calendar_v3, MethodOptions } from '@googleapis/calendar';
import { z } from 'zod';
import type { GoogleSettings } from '#libs/config/sections/google.ts';
import type { Site } from '#libs/config/site.ts';
import { checkSettings, readServiceAccount } from './credentials.ts';
import { explain, GoogleError } from './errors.ts';
import { type GoogleEvent, googleEvent, type Span } from './events.ts';

type Events = calendar_v3.Resource$Events;
export type EventFields = calendar_v3.Schema$Event;

const SCOPE = 'https://www.googleapis.com/auth/calendar.events';
const GOOGLE_TOKEN_URL = 'https://oauth2.googleapis.com/token';
const REQUEST_TIMEOUT_MS = 15_000;

const page = z.object({
  items: z.array(googleEvent),
  timeZone: z.string().optional(),
  accessRole: z.string().optional(),
  nextPageToken: z.string().optional(),
});

async function connect(site: Site): Promise<Events> {
  checkSettings(site);
  const { service_account, oauth, api_url, token_url } = site.google as GoogleSettings;
  const { auth, calendar } = await import('@googleapis/calendar');
  // The library gives its token requests neither a deadline nor, for a service account, another address.
  const fetchImplementation: typeof fetch = (url, init) =>
    fetch(String(url) === GOOGLE_TOKEN_URL ? token_url : url, {
      ...init,
      signal: init?.signal ?? AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
  const transporterOptions = { fetchImplementation };
  const key = service_account && readServiceAccount(site, service_account);
  const client = key
    ? new auth.JWT({ email: key.client_email, key: key.private_key, scopes: [SCOPE], transporterOptions })
    : new auth.OAuth2({ clientId: oauth?.client_id, clientSecret: oauth?.client_secret.reveal(), transporterOptions });
  if (oauth) client.setCredentials({ refresh_token: oauth.refresh_token.reveal() });
  return calendar({ version: 'v3', auth: client, rootUrl: api_url }).events;
}

const connections = new WeakMap<Site, Promise<Events>>();

/** One Google calendar. Each method throws a `GoogleError`, and leaves retries to its caller. */
export class GoogleCalendar {
  readonly #site: Site;
  readonly #calendarId: string;
  readonly #signal: AbortSignal;

  constructor(site: Site, calendarId: string, signal: AbortSignal) {
    this.#site = site;
    this.#calendarId = calendarId;
    this.#signal = signal;
  }

  /** Every event in a window, with each series as its instances. A sync token would follow an endless series for ever. */
  async list({ start, end }: Span): Promise<{ events: GoogleEvent[]; zone: string }> {
    const query = { timeMin: start.toISOString(), timeMax: end.toISOString(), singleEvents: true, maxResults: 2500 };
    let listed = await this.#page(query);
    const events = listed.items;
    while (listed.nextPageToken) {
      listed = await this.#page({ ...query, pageToken: listed.nextPageToken });
      events.push(...listed.items);
    }
    return { events, zone: listed.timeZone ?? this.#site.timezone };
  }

  /** The calendar's zone, and whether we may change its events. It fails if we cannot see the calendar. */
  async about(): Promise<{ zone: string; writable: boolean }> {
    const { timeZone = this.#site.timezone, accessRole = 'writer' } = await this.#page({ maxResults: 1 });
    return { zone: timeZone, writable: /^(writer|owner)/.test(accessRole) };
  }

  /** A deleted event may still be given, as cancelled. Nothing may also mean that we cannot see the calendar. */
  async get(eventId: string): Promise<GoogleEvent | undefined> {
    const calendarId = this.#calendarId;
    return this.#send(googleEvent, (events, options) => events.get({ calendarId, eventId }, options)).catch(
      unless(404, 410),
    );
  }

  async insert(id: string, fields: EventFields): Promise<void> {
    const request = { ...this.#writing, requestBody: { id, ...fields } };
    await this.#send(googleEvent, (events, options) => events.insert(request, options));
  }

  /** Fails with 412 if the event has changed since it was read. */
  async patch({ id, etag }: GoogleEvent, requestBody: EventFields): Promise<void> {
    const request = { ...this.#writing, eventId: id, requestBody };
    const headers = etag ? { 'If-Match': etag } : undefined;
    await this.#send(googleEvent, (events, options) => events.patch(request, { ...options, headers }));
  }

  async delete(eventId: string): Promise<void> {
    const request = { ...this.#writing, eventId };
    await this.#send(z.literal('').optional(), (events, options) => events.delete(request, options)).catch(unless(410));
  }

  /** Google mails an event's guests about a change only when asked to. */
  get #writing(): { calendarId: string; sendUpdates?: string } {
    return { calendarId: this.#calendarId, ...(this.#site.google?.invite_customer && { sendUpdates: 'all' }) };
  }

  #page(query: calendar_v3.Params$Resource$Events$List): Promise<z.output<typeof page>> {
    return this.#send(page, (events, options) => events.list({ ...query, calendarId: this.#calendarId }, options));
  }

  async #send<Reply extends z.ZodType>(
    reply: Reply,
    request: (events: Events, options: MethodOptions) => Promise<{ data: unknown }>,
    renewed = false,
  ): Promise<z.output<Reply>> {
    const connection = connections.get(this.#site) ?? connect(this.#site);
    connections.set(this.#site, connection);
    try {
      return reply.parse((await request(await connection, { retry: false, signal: this.#signal })).data);
    } catch (cause) {
      const error = explain(cause, this.#site);
      // A new connection reads the key again, and gets a new token.
      if (error.status === 401 || error.kind === 'credentials') connections.delete(this.#site);
      if (error.status === 401 && !renewed) return this.#send(reply, request, true);
      throw error;
    }
  }
}

function unless(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof GoogleError && statuses.includes(error.status ?? 0)) return undefined;
    throw error;
  };
}
