import type { Secret } from '#libs/config/secret.ts';
import { fetchFailure } from '#libs/http/fetch-failure.ts';
import { retryAfterMs } from '#libs/http/retry-after.ts';
import { GiveUp, RetryLater } from '#libs/service/attempt.ts';
import packageJson from '../../../package.json' with { type: 'json' };

const TIMEOUT_MS = 5000;
const HIDE_LINK_PREVIEWS = 4;
const HEADERS = { 'content-type': 'application/json', 'user-agent': `DiscordBot (foyer, ${packageJson.version})` };

export class WebhookGone extends Error {
  constructor() {
    super('Discord does not know this webhook. Make a new one, and put it in discord.webhook_url.');
  }
}

/** One channel's webhook, and what Discord has said about using it. */
export class DiscordWebhook {
  /** Discord bans those who keep using a webhook that it has refused. */
  gone = false;
  readonly #url: Secret;
  #notBefore = 0;

  constructor(url: Secret) {
    this.#url = url;
  }

  async name(): Promise<string> {
    const response = await this.#request({ method: 'GET' });
    if (!response.ok) throw new Error(`Discord answered ${response.status}. Check discord.webhook_url.`);
    return ((await response.json()) as { name: string }).name;
  }

  async post(content: string): Promise<void> {
    if (Date.now() < this.#notBefore) throw new RetryLater(this.#notBefore - Date.now());
    const body = JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: HIDE_LINK_PREVIEWS });
    const response = await this.#request({ method: 'POST', body });
    const { status, headers } = response;
    const reply = (await response.json().catch(() => null)) as { retry_after?: number } | null;
    if (status === 429) throw new RetryLater(this.#rest(reply?.retry_after ?? headers.get('retry-after')));
    if (headers.get('x-ratelimit-remaining') === '0') this.#rest(headers.get('x-ratelimit-reset-after'));
    if (status === 400) throw new GiveUp('Discord refused the message.');
    if (!response.ok) throw new Error(`Discord answered ${status}.`);
  }

  #rest(seconds: number | string | null): number {
    const ms = retryAfterMs(seconds) ?? 1000;
    this.#notBefore = Date.now() + ms;
    return ms;
  }

  async #request(init: RequestInit): Promise<Response> {
    const url = new URL(this.#url.reveal());
    // Without this, Discord answers 204 even for a message that it did not save.
    url.searchParams.set('wait', 'true');
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { ...init, headers: HEADERS, redirect: 'manual', signal }).catch((error) => {
      throw new Error(`Discord cannot be reached (${fetchFailure(error)}). Check the network and discord.webhook_url.`);
    });
    if (response.status !== 404 && response.status !== 401) return response;
    this.gone = true;
    throw new WebhookGone();
  }
}
