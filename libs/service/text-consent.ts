import { textConsentOf } from '#libs/contracts/outreach.ts';
import type { Context } from './context.ts';

// Asking the caller again costs less than making them wait.
const PATIENCE_MS = 150;

/** Whether a number has said yes or no to texts. It never throws, so start it beside the call's other lookups. */
export async function textConsentOnFile(context: Context, phone: string | undefined): Promise<boolean | undefined> {
  if (!context.site.twilio || !phone) return undefined;
  const answer = await context
    .within(PATIENCE_MS)
    .ask(textConsentOf, { phone })
    .catch(() => undefined);
  return answer?.text_ok;
}
