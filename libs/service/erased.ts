import type { About } from '#libs/contracts/facts.ts';
import { getContacts, whoCalled } from '#libs/contracts/identity.ts';
import type { Context } from './context.ts';

const NOTICE_PATIENCE_MS = 3000;

/** Asked before a late fact is stored or passed on, so that it cannot bring an erased person back. */
export async function isErased(context: Context, { call_id, customer_id }: About): Promise<boolean> {
  if (call_id) return (await context.ask(whoCalled, { call: { id: call_id, web: false, outbound: false } })).erased;
  return !!customer_id && (await context.ask(getContacts, { ids: [customer_id] })).contacts.length === 0;
}

/** Callbacks matter most while a service is down, so a notice goes out if identity cannot say. */
export function isNoticeErased(context: Context, about: About): Promise<boolean> {
  return isErased(context.within(NOTICE_PATIENCE_MS), about).catch(() => false);
}
