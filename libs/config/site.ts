import { type CountryCode, isSupportedCountry } from 'libphonenumber-js/min';
import { z } from 'zod';
import { LANGUAGES } from '#libs/language/languages.ts';
import { readZone } from '#libs/time/zone.ts';
import { checkChannels } from './channels.ts';
import { httpUrl, ONCE_KEYS_ARE_VALID, oneOrMore, phone, written } from './fields.ts';
import type { KnownIds } from './item-ids.ts';
import type { Mapping } from './mapping.ts';
import { secret } from './secret.ts';
import { bookingKeys, checkBookingRules } from './sections/booking.ts';
import { deskKeys } from './sections/desk.ts';
import { door } from './sections/door.ts';
import { googleKeys } from './sections/google.ts';
import { canSendCodes, identityKeys } from './sections/identity.ts';
import { knowledgeKeys } from './sections/knowledge.ts';
import { lineKeys } from './sections/line.ts';
import { outreachKeys } from './sections/outreach.ts';
import { retentionKeys } from './sections/retention.ts';
import { discord, reachy } from './sections/room.ts';
import { serviceAreaKeys } from './sections/service-area.ts';
import { slack } from './sections/slack.ts';

function readCountry(code: string): CountryCode | undefined {
  const upper = code.toUpperCase();
  return isSupportedCountry(upper) ? upper : undefined;
}

const vapi = z.strictObject({
  api_key: secret('recording', 'crm', 'compliance').optional().describe("Vapi's private key."),
  api_url: httpUrl
    .default('https://api.vapi.ai')
    .describe('Control and recording URLs on this origin are trusted too.'),
});

const reception = z.strictObject({
  ...lineKeys,
  tools: z.enum(['functions', 'mcp']).default('functions').describe('With mcp, the assistant gets its tools over MCP.'),
  ...deskKeys,
  ...identityKeys,
  ...bookingKeys,
  ...serviceAreaKeys,
  ...knowledgeKeys,
});

export const siteFile = z
  .strictObject({
    name: z.string().trim().min(1).max(200).describe('The business, as the assistant says it.'),
    timezone: written(readZone, 'Name an IANA time zone, such as America/New_York.').describe(
      'An IANA time zone. Every time at the site is in it.',
    ),
    country: written(readCountry, 'Write a two-letter country code, such as US or GB.')
      .default('US')
      .describe('How phone numbers and dates such as 1/2 are read.'),
    languages: oneOrMore(z.array(z.enum(LANGUAGES)).min(1))
      .default(['en'])
      .describe("What callers may speak. The first is the greeting's."),
    office_phone: phone.optional().describe('Where transfers go. Required with a door.'),
    checklist: z.boolean().default(false).describe('Today lists the steps that are left before the site is ready.'),
    vapi: vapi.prefault({}),
    reception: reception.superRefine(checkBookingRules, ONCE_KEYS_ARE_VALID).optional(),
    door: door.optional(),
    slack: slack.optional(),
    discord: discord.optional(),
    reachy: reachy.optional(),
    ...googleKeys,
    ...outreachKeys,
    ...retentionKeys,
  })
  .refine((site) => site.reception || site.door, 'Add a `reception` section, a `door` section or both.')
  .refine((site) => site.reception?.identity !== 'code' || canSendCodes(site), {
    path: ['reception', 'identity'],
    error: 'No code could be sent to a caller. Add `twilio` or `email` first, or use caller_id.',
  })
  .refine((site) => !site.door || site.office_phone, {
    path: ['office_phone'],
    error: 'A door needs somewhere to transfer to. Add the number, such as "+17275550100".',
  })
  .refine(({ reception, vapi }) => !reception?.outbound_callbacks || (vapi.api_key && reception.numbers.length > 0), {
    ...ONCE_KEYS_ARE_VALID,
    path: ['reception', 'outbound_callbacks'],
    error: 'Vapi places these calls. Add vapi.api_key, and a number to ring from under reception.numbers.',
  })
  .superRefine(checkChannels, ONCE_KEYS_ARE_VALID);

/** A site's files as they are written, on which the owner's edits lie. */
export interface Base {
  /** The same files, whose items have the ids that their names had before. */
  remembering(ids: KnownIds): Base;
  /** The part that an owner may change. */
  settings(): Mapping;
  /** The whole content of the site file, had it these settings. */
  contentWith(settings: Mapping): Mapping;
}

/** One business. Its folder's name is its id. Each change makes a new object, so a `WeakMap` can cache by site. */
export type Site = z.output<typeof siteFile> & { id: string; dir: string; base: Base };
export type Reception = NonNullable<Site['reception']>;
export type Door = NonNullable<Site['door']>;
