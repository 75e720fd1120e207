import { hash, randomInt } from 'node:crypto';
import type { z } from 'zod';
import type { Call } from '#libs/contracts/call.ts';
import type * as contract from '#libs/contracts/codes.ts';
import { sameSecret } from '#libs/http/same-secret.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { LiveCall } from './live-call.ts';
import { showRequest } from './requests.ts';
import { STALE_MS, speakerOf } from './rules/caller.ts';
import { notePeople } from './sql/calls.ts';
import { codeContacts, countCodes, deleteCodesBefore, insertCode, spendTry } from './sql/codes.ts';
import { lockCustomers } from './sql/customers.ts';
import { requestsAskedBy } from './sql/requests.ts';

// A guesser gets fifteen tries a day at one in a million.
const LIFE_MS = 10 * MINUTE_MS;
const TRIES = 3;
const SENDS_A_CALL = 3;
const SENDS_A_DAY = 5;

function hashOf(call: Call, code: string): string {
  return hash('sha256', `${call.id} ${code}`);
}

export function issueCode(
  context: Context,
  { call }: { call: Call },
): Promise<z.input<typeof contract.issueCode.reply>> {
  const { site, now } = context;
  return context.transaction(async ({ sql }) => {
    const live = await LiveCall.lock(context, sql, call);
    const { number, began } = live.state;
    const speaker = speakerOf(live.state);
    if (!speaker) return { status: 'unidentified' };
    // Calls from elsewhere count against the same customer's day.
    await lockCustomers(sql, site.id, [speaker.id]);
    const [{ phones, email }, sent] = await Promise.all([
      codeContacts(sql, site.id, speaker.id, new Date(began), new Date(began - STALE_MS)),
      countCodes(sql, site.id, call.id, speaker.id, new Date(now.getTime() - DAY_MS)),
    ]);
    if (speaker.created || (phones.length === 0 && !email)) return { status: 'unreachable' };
    if (sent.on_call >= SENDS_A_CALL || sent.to_customer >= SENDS_A_DAY) return { status: 'limit' };

    const code = String(randomInt(1_000_000)).padStart(6, '0');
    const row = { call_id: call.id, customer_id: speaker.id, hash: hashOf(call, code), sent_at: now };
    await Promise.all([insertCode(sql, site.id, row), live.switchTo(speaker)]);
    // With no number marked as the mobile, the one in their hand is the likeliest.
    const inHand = !speaker.mobile && number && phones.includes(number) ? [number] : [];
    return { status: 'issued', code, customer_id: speaker.id, phones: [...new Set([...inHand, ...phones])], email };
  });
}

export function checkCode(
  context: Context,
  { call, code }: { call: Call; code: string },
): Promise<z.input<typeof contract.checkCode.reply>> {
  const { site, now } = context;
  return context.transaction(async ({ sql }) => {
    const speaker = speakerOf((await LiveCall.lock(context, sql, call)).state);
    const sent = speaker && (await spendTry(sql, site.id, call.id, speaker.id));
    if (!sent || sent.tries > TRIES || now.getTime() - sent.sent_at.getTime() > LIFE_MS) return { status: 'spent' };
    if (!sameSecret(hashOf(call, code), sent.hash)) return { status: sent.tries < TRIES ? 'wrong' : 'spent' };
    await notePeople(sql, site.id, call.id, [speaker.id], { named: true, verified: true });
    const requests = await requestsAskedBy(sql, site.id, call.id, speaker.id);
    return { status: 'verified', requests: requests.map(showRequest) };
  });
}

/** A code's row outlives it, so that a late report of its call is still masked. */
export function pruneCodes({ sql, site, now }: Context): Promise<void> {
  return deleteCodesBefore(sql, site.id, new Date(now.getTime() - 30 * DAY_MS));
}
