import type { ReceiverEvent } from '@slack/bolt';
import { Failure } from '#libs/contracts/failure.ts';
import type { RawReply, RawRequest } from '#libs/contracts/requests.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { dispatch } from './app.ts';

const FRESH_SECONDS = 5 * 60;

async function isSigned({ headers, body }: RawRequest, signingSecret: string): Promise<boolean> {
  const { isValidSlackRequest } = await import('@slack/bolt');
  const timestamp = Number(headers['x-slack-request-timestamp']);
  const signed = { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': headers['x-slack-signature'] ?? '' };
  // Bolt refuses old timestamps, but takes any in the future.
  return (
    timestamp <= Date.now() / 1000 + FRESH_SECONDS && isValidSlackRequest({ signingSecret, body, headers: signed })
  );
}

/** A click is JSON in the field `payload`; a command is the form itself. */
function decode(body: string): ReceiverEvent['body'] {
  const form = Object.fromEntries(new URLSearchParams(body));
  try {
    return form.payload ? { ...JSON.parse(form.payload) } : form;
  } catch {
    throw new Failure('invalid', 'The payload is not JSON.');
  }
}

/** The first gate. The request is acknowledged before any lookup, and answered through its `response_url`. */
export async function receive(service: Service, { site }: Context, request: RawRequest): Promise<RawReply> {
  const secret = site.slack?.signing_secret;
  if (!secret) throw new Failure('not_found', 'This site has no slack.signing_secret.');
  if (new URLSearchParams(request.body).has('ssl_check')) return {};
  if (!(await isSigned(request, secret.reveal())))
    throw new Failure('unauthorized', 'The signature is wrong or stale.');
  // Bolt reads the signature only up to a second "=", so more may follow a valid one.
  const signature = request.headers['x-slack-signature']?.split('=')[1];
  service.background(dispatch(service, site, decode(request.body), signature));
  return {};
}
