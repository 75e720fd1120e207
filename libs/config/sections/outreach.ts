import { z } from 'zod';
import { readClock } from '#libs/time/clock.ts';
import type { Shift } from '#libs/time/hours.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { channels, channelsIn } from '../channels.ts';
import { checkedSecret, WEB_ADDRESS } from '../checked-secret.ts';
import { httpUrl, phone, readClockRange, written } from '../fields.ts';
import { secret } from '../secret.ts';

const twilio = z
  .strictObject({
    account_sid: checkedSecret('outreach', /^AC\w+$/, 'Give the Account SID, which starts with AC.').describe(
      'The Account SID.',
    ),
    auth_token: secret('outreach').describe("The account's auth token. It also verifies Twilio's requests."),
    from: phone.optional().describe('The Twilio number that texts come from.'),
    messaging_service_sid: z.string().trim().optional().describe('A Messaging Service to send through.'),
    api_url: httpUrl.default('https://api.twilio.com').describe("Twilio's API."),
  })
  .refine(
    (settings) => settings.from || settings.messaging_service_sid,
    'Add `from`, the Twilio number that texts come from, or `messaging_service_sid`.',
  )
  .describe('The account that sends texts, to customers and to the team.');

export type TwilioSettings = z.output<typeof twilio>;

const email = z
  .strictObject({
    smtp_url: checkedSecret(
      'outreach',
      /^smtps?:\/\/[^\s/?#]+\/?$/i,
      'Write the address of an SMTP server, such as smtps://user:password@host:465. In a password, write / as %2F, ? as %3F and # as %23.',
    ).describe('The SMTP server. With `smtp://` it must offer STARTTLS, unless it is on this machine.'),
    from: z
      .string()
      .trim()
      .regex(
        /^([^<>\p{C}]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/u,
        'Write a sender, such as Linden Dental <desk@example.com>.',
      )
      .describe('Who mail comes from. Replies go there too.'),
    confirmations: z.boolean().default(true).describe('Email a customer when a booking is made, moved or cancelled.'),
  })
  .describe('The server that sends email, to customers and to the team.');

export type EmailSettings = z.output<typeof email>;

const timeOfDay = written(readClock, 'Write a time of day, such as 18:00 or 6pm.');

function readQuietHours(text: string): Shift | undefined {
  const range = readClockRange(text);
  if (!range) return undefined;
  const hours = { start: range.start % DAY_MINUTES, end: range.end % DAY_MINUTES };
  return hours.start === hours.end ? undefined : hours;
}

const texts = z
  .strictObject({
    confirmations: z.boolean().default(true).describe('Text a customer when a booking is made, moved or cancelled.'),
    reminders: z.boolean().default(true).describe('Text a customer the day before.'),
    remind_at: timeOfDay.prefault('10:00').describe('When reminders go out.'),
    quiet_hours: written(readQuietHours, 'Write a start and a different end, such as 20:00-08:00.')
      .prefault('20:00-08:00')
      .describe('All texts wait until these end, except urgent ones to the team.'),
  })
  .describe('What is texted, and when. It needs `twilio`.');

const ownerNotices = channels
  .extend({
    bookings: z.boolean().default(false).describe('A notice for each booking that is made, moved or cancelled.'),
    calls: z.boolean().default(false).describe('A summary after each call.'),
    summary_at: timeOfDay.optional().describe('When the daily summary goes out. Left out, there is none.'),
  })
  .refine(
    (chosen) => channelsIn(chosen).length > 0 || !(chosen.bookings || chosen.calls),
    'Name a channel to send them on, such as `email` with an address.',
  )
  .describe('Where the owner hears, also for a team that has no channel of its own.');

const WEBHOOK_TOPICS = ['bookings', 'calls', 'callbacks', 'door'] as const;
export type WebhookTopic = (typeof WEBHOOK_TOPICS)[number];

const webhook = z.strictObject({
  url: checkedSecret(
    'outreach',
    WEB_ADDRESS,
    'Write a whole address, such as https://example.com/hook. A password belongs in `headers`.',
  ).describe('Where events are posted.'),
  secret: checkedSecret(
    'outreach',
    /^whsec_(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
    'Give whsec_ and 24 or more bytes in base64. "foyer webhooks secret" makes one.',
  ).describe('The Standard Webhooks signing secret.'),
  events: z
    .array(z.enum(WEBHOOK_TOPICS))
    .min(1)
    .default([...WEBHOOK_TOPICS])
    .describe('Which events it gets.'),
  headers: z.record(z.string(), secret('outreach')).default({}).describe('More headers, such as Authorization.'),
});

export type WebhookSettings = z.output<typeof webhook>;

/** At the top of the site file. */
export const outreachKeys = {
  twilio: twilio.optional(),
  email: email.optional(),
  texts: texts.prefault({}),
  owner_notices: ownerNotices.optional(),
  webhooks: z
    .record(z.string(), webhook, 'Give each webhook a name, such as `webhooks: { n8n: { url: …, secret: … } }`.')
    .default({})
    .describe('Outgoing webhooks, each under a name of your choice.'),
};
