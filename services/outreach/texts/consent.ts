import { randomUUID } from 'node:crypto';
import { writtenPhone } from '#libs/config/written-phone.ts';
import { textConsentChanged } from '#libs/contracts/events/outreach.ts';
import type { About } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { findConsent, saveConsent } from '../sql/consents.ts';
import { type Consent, hasStopped, replaces } from './rules.ts';

/** Takes an answer about texts, and gives the one that now holds. */
export function recordConsent(context: Context, next: Consent, about: About = {}): Promise<Consent> {
  const { phone, text_ok, source } = next;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`consent/${context.site.id}/${phone}`);
    const current = await findConsent(sql, context.site.id, phone);
    if (current && !replaces(next, current, context.clock())) return current;
    await saveConsent(sql, context.site.id, next, about);
    const isConfirmed = current?.source === 'spoken' && source !== 'spoken';
    if (text_ok !== current?.text_ok || hasStopped(next) !== hasStopped(current) || isConfirmed) {
      transaction.emit(textConsentChanged, randomUUID(), { phone, text_ok, source }, about);
    }
    return next;
  });
}

export async function setConsent(context: Context, request: { phone: string; text_ok: boolean }): Promise<Consent> {
  const phone = writtenPhone(context.site, request.phone);
  const consent = await recordConsent(context, { ...request, phone, source: 'owner', changed_at: context.now });
  if (request.text_ok && hasStopped(consent)) {
    throw new Failure('conflict', 'This number replied STOP. Only a reply of START from it can undo that.');
  }
  return consent;
}
