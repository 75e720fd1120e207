import { consent, textConsent } from '#libs/contracts/compliance.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { csvDownload } from '#libs/csv/write.ts';
import type { Context } from '#libs/service/context.ts';
import { pageOfConsents, pageOfTextConsents } from './log.ts';

export async function consentsCsv(context: Context): Promise<RawReply> {
  return csvDownload(context, 'consents.csv', consent.keyof().options, pageOfConsents);
}

export async function textConsentsCsv(context: Context): Promise<RawReply> {
  return csvDownload(context, 'text-consents.csv', textConsent.keyof().options, pageOfTextConsents);
}
