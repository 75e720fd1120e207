import { z } from 'zod';
import { oneOrMore, phone } from './fields.ts';

/** Where a team or the owner hears of something. */
export const channels = z.strictObject({
  slack: z.boolean().default(false).describe("Post to the site's Slack channel."),
  discord: z.boolean().default(false).describe("Post to the site's Discord webhook."),
  sms: oneOrMore(z.array(phone)).default([]).describe('Text these numbers.'),
});
type Channels = z.output<typeof channels>;

interface ChannelUser {
  reception?: { teams: { notify?: Channels; escalate?: Channels }[] };
  owner_notices?: Channels;
  slack?: object;
  discord?: object;
  twilio?: object;
}

/** For the whole site file: a notice to a channel that is not set up would be lost. */
export function checkChannels(site: ChannelUser, context: z.RefinementCtx): void {
  function check(path: (string | number)[], { slack, discord, sms }: Partial<Channels> = {}): void {
    const used = { slack, discord, twilio: sms?.length };
    for (const section of ['slack', 'discord', 'twilio'] as const) {
      if (!used[section] || site[section]) continue;
      const message = `This needs a \`${section}\` section. Add it, or choose another channel.`;
      context.addIssue({ code: 'custom', path, message });
    }
  }
  check(['owner_notices'], site.owner_notices);
  for (const [at, team] of site.reception?.teams.entries() ?? []) {
    for (const key of ['notify', 'escalate'] as const) check(['reception', 'teams', at, key], team[key]);
  }
}
