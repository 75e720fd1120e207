import { createHmac } from 'node:crypto';
import type { TwilioSettings } from '#libs/config/sections/outreach.ts';
import { fetchFailure } from '#libs/http/fetch-failure.ts';
import { sameSecret } from '#libs/http/same-secret.ts';

export const OPTED_OUT = 21610;
export const LONGEST_TEXT = 1600;

const TIMEOUT_MS = 10_000;
// Twilio's clock is not ours, and gives whole seconds.
const CLOCK_SLACK_MS = 60_000;
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

/** Twilio certainly did nothing. After any other error it may have sent the text. */
export class NotSent extends Error {
  /** Twilio's own code, for a refusal that no retry would change. */
  readonly refusal: number | undefined;

  constructor(message: string, refusal?: number) {
    super(message);
    this.refusal = refusal;
  }
}

interface IncomingNumber {
  capabilities?: { sms?: boolean };
  sms_url?: string | null;
  sms_method?: string;
}

interface Message {
  sid: string;
  body: string;
  date_created: string;
}

/** A trial account adds words to a text, and a Messaging Service may change its punctuation. */
function lettersOf(text: string): string {
  return text.replace(/[^a-z\d]/gi, '');
}

export class Twilio {
  readonly #settings: TwilioSettings;

  constructor(settings: TwilioSettings) {
    this.#settings = settings;
  }

  async account(): Promise<{ friendly_name: string; status: string; type: string }> {
    return this.#request('.json');
  }

  /** One of the account's numbers, if it can send texts. `sms_url` is where its replies go. */
  async textingNumber(phone: string): Promise<IncomingNumber | undefined> {
    const query = new URLSearchParams({ PhoneNumber: phone });
    const found = await this.#request<{ incoming_phone_numbers: IncomingNumber[] }>(
      `/IncomingPhoneNumbers.json?${query}`,
    );
    return found.incoming_phone_numbers.find(({ capabilities }) => capabilities?.sms !== false);
  }

  /** Gives the message's SID. */
  async send(to: string, body: string, statusUrl: string | undefined): Promise<string> {
    const { from, messaging_service_sid } = this.#settings;
    const fields = {
      To: to,
      Body: body,
      From: from,
      MessagingServiceSid: messaging_service_sid,
      StatusCallback: statusUrl,
    };
    const form = new URLSearchParams(Object.entries(fields).filter((field): field is [string, string] => !!field[1]));
    return (await this.#request<Message>('/Messages.json', form)).sid;
  }

  /** The SID of a text that Twilio took without our hearing of it, if it did. */
  async findSent(to: string, body: string, since: Date): Promise<string | undefined> {
    const query = new URLSearchParams({ To: to, PageSize: '200' });
    const { messages } = await this.#request<{ messages: Message[] }>(`/Messages.json?${query}`);
    const isRecent = ({ date_created }: Message): boolean => Date.parse(date_created) >= +since - CLOCK_SLACK_MS;
    return messages.find((message) => isRecent(message) && lettersOf(message.body).includes(lettersOf(body)))?.sid;
  }

  isSigned(url: string, form: URLSearchParams, signature: string): boolean {
    const sorted = new URLSearchParams(form);
    sorted.sort();
    const signed = url + [...sorted].flat().join('');
    return sameSecret(
      signature,
      createHmac('sha1', this.#settings.auth_token.reveal()).update(signed).digest('base64'),
    );
  }

  async #request<Reply>(path: string, form?: URLSearchParams): Promise<Reply> {
    const { api_url, account_sid, auth_token } = this.#settings;
    const response = await fetch(new URL(`/2010-04-01/Accounts/${account_sid.reveal()}${path}`, api_url), {
      method: form ? 'POST' : 'GET',
      headers: { authorization: `Basic ${btoa(`${account_sid.reveal()}:${auth_token.reveal()}`)}` },
      body: form,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error) => {
      const why = fetchFailure(error);
      const message = `Twilio cannot be reached (${why}). Check the network and twilio.api_url.`;
      throw NEVER_CONNECTED.test(why) ? new NotSent(message) : new Error(message);
    });
    const { ok, status } = response;
    const reply = (await response.json().catch(() => undefined)) as (Reply & { code?: number }) | undefined;
    if (ok && reply) return reply;
    if (status === 400) throw new NotSent(`Twilio refused it with error ${reply?.code}.`, reply?.code ?? status);
    if (status === 429) throw new NotSent('Twilio asks for fewer requests.');
    if (status > 400 && status < 500) {
      throw new NotSent(`Twilio answered ${status}. Check twilio.account_sid and twilio.auth_token.`);
    }
    throw new Error(`Twilio answered ${status}, and not as it should.`);
  }
}
