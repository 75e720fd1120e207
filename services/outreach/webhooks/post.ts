import type { WebhookSettings } from '#libs/config/sections/outreach.ts';
import { fetchFailure } from '#libs/http/fetch-failure.ts';
import { retryAfterMs } from '#libs/http/retry-after.ts';

export interface WebhookEvent {
  type: string;
  timestamp: Date;
  data: object;
}

export interface Answer {
  delivered: boolean;
  /** Never the receiver's own words or address, either of which may be secret. */
  result: string;
  gone?: boolean;
  retryAfterMs?: number;
}

const TIMEOUT_MS = 15_000;

/** Signs and posts one event. A redirect is a failure: following it would take the event where nobody sent it. */
export async function postEvent(webhook: WebhookSettings, id: string, event: WebhookEvent): Promise<Answer> {
  const { Webhook } = await import('standardwebhooks');
  const body = JSON.stringify(event);
  // The receiver compares this with its own clock, so it is the real time of each attempt.
  const sentAt = new Date();
  const headers = {
    ...Object.fromEntries(Object.entries(webhook.headers).map(([name, value]) => [name.toLowerCase(), value.reveal()])),
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
    'webhook-signature': new Webhook(webhook.secret.reveal()).sign(id, sentAt, body),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(webhook.url.reveal(), { method: 'POST', headers, body, redirect: 'manual', signal });
    response.body?.cancel().catch(() => {});
    const { ok, status } = response;
    const result = `HTTP ${status}${status >= 300 && status < 400 ? ', a redirect, which is not followed' : ''}`;
    return {
      delivered: ok,
      result,
      gone: status === 410,
      retryAfterMs: retryAfterMs(response.headers.get('retry-after')),
    };
  } catch (error) {
    return { delivered: false, result: fetchFailure(error) };
  }
}
