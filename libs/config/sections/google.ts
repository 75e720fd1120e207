import { z } from 'zod';
import { httpUrl } from '../fields.ts';
import { secret } from '../secret.ts';

const oauth = z.strictObject({
  client_id: z.string().min(1).describe("The OAuth client's id."),
  client_secret: secret('calendar').describe("The OAuth client's secret."),
  refresh_token: secret('calendar').describe('A refresh token with the calendar.events scope.'),
});

const google = z
  .strictObject({
    calendar: z.string().trim().min(1).optional().describe('The calendar id for each crew that names no `calendar`.'),
    service_account: secret('calendar')
      .optional()
      .describe("A service account's key: the JSON itself, or the path of its file, relative to the site file."),
    oauth: oauth.optional().describe("A person's own access, in place of a service account."),
    invite_customer: z
      .boolean()
      .default(false)
      .describe('Makes a customer with an email the guest of their event, so that Google mails them. Needs `oauth`.'),
    api_url: httpUrl.default('https://www.googleapis.com').describe('Where the Calendar API is.'),
    token_url: httpUrl.default('https://oauth2.googleapis.com/token').describe('Where access tokens come from.'),
  })
  .refine((keys) => !keys.service_account !== !keys.oauth, 'Give either `service_account` or `oauth`.')
  .refine((keys) => !(keys.invite_customer && keys.service_account), {
    path: ['invite_customer'],
    message: 'Google does not let a service account invite guests. Use `oauth`, or leave this out.',
  });

export type GoogleSettings = z.output<typeof google>;

/** At the top of the site file. */
export const googleKeys = {
  google: google.optional().describe("Google Calendar. Left out, Foyer's own calendar serves."),
};
