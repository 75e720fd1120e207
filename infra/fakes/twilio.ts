import { createHmac, randomBytes } from 'node:crypto';
import { FakeServer } from './fake-server.ts';

interface TwilioMessage {
  sid: string;
  from: string | undefined;
  to: string;
  body: string;
  date_created: string;
  status_callback?: string;
}

type Form = Record<string, string>;

/** One account's SMS. It has no idempotency key, and refuses numbers that have opted out. */
export class FakeTwilio extends FakeServer {
  readonly accountSid = `AC${randomBytes(16).toString('hex')}`;
  readonly authToken = randomBytes(16).toString('hex');
  readonly from = '+17275550180';
  readonly messages: TwilioMessage[] = [];
  readonly optedOut = new Set<string>();
  /** Where the number's replies go. */
  smsUrl = '';
  now = (): Date => new Date();

  constructor() {
    super();
    const base = `/2010-04-01/Accounts/${this.accountSid}`;
    this.app.addHook('onRequest', async ({ headers }, reply) => {
      if (headers.authorization === `Basic ${btoa(`${this.accountSid}:${this.authToken}`)}`) return undefined;
      return reply.code(401).send({ code: 20003, message: 'Authenticate', status: 401 });
    });
    this.app.get(`${base}.json`, async () => ({ friendly_name: 'GreenScape', status: 'active', type: 'Full' }));
    this.app.get<{ Querystring: Form }>(`${base}/IncomingPhoneNumbers.json`, async ({ query }) => ({
      incoming_phone_numbers:
        query.PhoneNumber === this.from
          ? [{ capabilities: { sms: true }, sms_url: this.smsUrl, sms_method: 'POST' }]
          : [],
    }));
    this.app.get<{ Querystring: Form }>(`${base}/Messages.json`, async ({ query }) => ({
      messages: this.messages.filter(({ to }) => to === query.To).reverse(),
    }));
    this.app.post<{ Body: Form }>(`${base}/Messages.json`, async (request, reply) => {
      const { To: to = '', Body: body = '', From, MessagingServiceSid, StatusCallback } = request.body;
      const refuse = (code: number): unknown => reply.code(400).send({ code, message: `Not to ${to}`, status: 400 });
      if (!From && !MessagingServiceSid) return refuse(21603);
      if (body.length > 1600) return refuse(21617);
      if (this.optedOut.has(to)) return refuse(21610);
      const sid = `SM${randomBytes(16).toString('hex')}`;
      this.messages.push({
        sid,
        from: From ?? MessagingServiceSid,
        to,
        body,
        date_created: this.now().toUTCString(),
        status_callback: StatusCallback,
      });
      return reply.code(201).send({ sid, status: 'queued' });
    });
  }

  /** A site file's `twilio` section. */
  settings(): Form {
    return { account_sid: this.accountSid, auth_token: this.authToken, from: this.from, api_url: this.url };
  }

  textsTo(phone: string): string[] {
    return this.messages.filter(({ to }) => to === phone).map(({ body }) => body);
  }

  /** Posts a signed reply or delivery status to Foyer. */
  notify(url: string, form: Form, token = this.authToken): Promise<Response> {
    const signed = Object.keys(form)
      .sort()
      .reduce((text, name) => text + name + form[name], url);
    const headers = { 'x-twilio-signature': createHmac('sha1', token).update(signed).digest('base64') };
    return fetch(url, { method: 'POST', headers, body: new URLSearchParams(form) });
  }

  reply(url: string, from: string, body: string, token?: string): Promise<Response> {
    return this.notify(url, { To: this.from, From: from, Body: body, SmsStatus: 'received' }, token);
  }
}
