import { z } from 'zod';
import { checkedSecret } from '../checked-secret.ts';
import { httpUrl } from '../fields.ts';
import { secret } from '../secret.ts';

export const slack = z
  .strictObject({
    bot_token: secret('approval').describe("The app's Bot User OAuth Token, which starts with xoxb-."),
    signing_secret: secret('approval').optional().describe('For HTTP: Slack posts to /slack/<site>.'),
    app_token: checkedSecret('approval', /^xapp-/, 'Give an app-level token, which starts with xapp-.')
      .optional()
      .describe('For Socket Mode, which needs no public address.'),
    channel: z
      .string()
      .trim()
      .regex(/^[CG][A-Z0-9_]+$/, "Give the channel's id, such as C0123456789. It ends the channel's details in Slack.")
      .describe('The id of the channel whose members may open the door and use /door.'),
    api_url: httpUrl.default('https://slack.com/api/').describe("Slack's Web API."),
  })
  .describe('Approvals, /door and team notices in Slack.');

export type SlackSettings = z.output<typeof slack>;
