import { z } from 'zod';

/** What it takes to know a caller, under `reception`. */
export const identityKeys = {
  identity: z
    .enum(['caller_id', 'code'])
    .default('caller_id')
    .describe('With code, nothing about an existing appointment is told or changed until the caller gives a code.'),
};

export function canSendCodes(site: { twilio?: unknown; email?: unknown }): boolean {
  return !!(site.twilio || site.email);
}
