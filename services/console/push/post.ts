import { type Agent, globalAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { globalAgent as globalHttpsAgent, request as httpsRequest } from 'node:https';
import { globalHttpsAgent as publicOnlyAgent } from 'request-filtering-agent';
import type { RequestOptions } from 'web-push';
import type { Subscription } from '#libs/contracts/console.ts';
import type { Context } from '#libs/service/context.ts';
import { findKeys, keepKeys, type VapidKeys } from '../sql/push.ts';

// Chrome's and Chromium's, Firefox's, Safari's and Edge's.
const PUSH_SERVICES =
  /^(fcm\.googleapis\.com|jmt17\.google\.com|[\w.-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))$/;

/**
 * The agent through which an endpoint may be posted to, if any. A user names the endpoint, so it must be a browser
 * maker's, at a public address, unless whoever runs Foyer has listed its origin in `FOYER_PUSH_ORIGINS`.
 */
export function agentFor(endpoint: string, { FOYER_PUSH_ORIGINS = '' }: NodeJS.ProcessEnv): Agent | undefined {
  const { origin, protocol, host, username, password } = new URL(endpoint);
  const isSecure = protocol === 'https:';
  if (FOYER_PUSH_ORIGINS.split(/[\s,]+/).includes(origin)) return isSecure ? globalHttpsAgent : globalAgent;
  return isSecure && PUSH_SERVICES.test(host) && !username && !password ? publicOnlyAgent : undefined;
}

export async function vapidKeys({ sql }: Context): Promise<VapidKeys> {
  return (await findKeys(sql)) ?? keepKeys(sql, (await import('web-push')).generateVAPIDKeys());
}

/** Encrypts and posts one message, and gives the answer without its body. No redirect is followed. */
export async function postPush(
  context: Context,
  agent: Agent,
  subscription: Subscription,
  payload: string,
  options: Pick<RequestOptions, 'TTL' | 'urgency'>,
): Promise<IncomingMessage> {
  const { publicUrl, signal } = context;
  const { generateRequestDetails } = await import('web-push');
  // A push service wants a way to reach the sender, and takes only these two kinds.
  const subject = publicUrl.startsWith('https:') ? publicUrl : 'mailto:foyer@example.com';
  const vapidDetails = { subject, ...(await vapidKeys(context)) };
  const { endpoint, method, headers, body } = generateRequestDetails(subscription, payload, {
    ...options,
    vapidDetails,
  });
  const url = new URL(endpoint);
  const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers, agent, signal }, resolve).on('error', reject).end(body);
  });
  return response.resume();
}
