import { z } from 'zod';
import { httpUrl } from '../fields.ts';
import { secret } from '../secret.ts';

export const slack = z.strictObject({
  bot_token: secret('approval'),
  signing_secret: secret('approval').optional(),
  app_token: secret('approval').optional(),
  channel: z.string(),
  api_url: httpUrl.default('https://slack.com/api/'),
});
