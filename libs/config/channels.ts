import { z } from 'zod';
import { oneOrMore, phone } from './fields.ts';

const emailAddress = z.string().trim().toLowerCase().pipe(z.email('Write an email address, such as pat@example.com.'));

/** Where a team or the owner hears of something. A channel is a switch, or a list of addresses. */
export const channels = z.strictObject({
  slack: z.boolean().default(false).describe("Post to the site's Slack channel."),
  discord: z.boolean().default(false).describe("Post to the site's Discord webhook."),
  sms: oneOrMore(z.array(phone)).default([]).describe('Text these numbers.'),
  email: oneOrMore(z.array(emailAddress)).default([]).describe('Email these addresses.'),
});
export type Channels = z.output<typeof channels>;
type Channel = keyof Channels;

/** The section of the site file that each channel is delivered through. */
export const SECTION_OF = {
  slack: 'slack',
  discord: 'discord',
  sms: 'twilio',
  email: 'email',
} as const satisfies Record<Channel, string>;

export const CHANNELS = Object.keys(SECTION_OF) as Channel[];

export function channelsIn(chosen: Partial<Channels> = {}): Channel[] {
  return CHANNELS.filter((channel) => [chosen[channel]].flat().some(Boolean));
}

const NONE = channels.parse({});

/** Every channel and address that any of them has, once. */
export function together(...all: (Partial<Channels> | undefined)[]): Channels {
  const joined = CHANNELS.map((channel) => {
    const values = all.flatMap<string | boolean>((each) => each?.[channel] || []);
    return [channel, Array.isArray(NONE[channel]) ? [...new Set(values)] : values.length > 0];
  });
  return Object.fromEntries(joined);
}

type ChannelUser = Partial<Record<(typeof SECTION_OF)[Channel], object>> & {
  reception?: { teams: { notify?: Channels; escalate?: Channels }[] };
  owner_notices?: Channels;
};

/** The channels that need no address, of those that the site has. */
export function chatOf(site: ChannelUser): Channels {
  const chat = CHANNELS.filter((channel) => NONE[channel] === false && site[SECTION_OF[channel]]);
  return together(Object.fromEntries(chat.map((channel) => [channel, true])));
}

/** For the whole site file: a notice to a channel that is not set up would be lost. */
export function checkChannels(site: ChannelUser, context: z.RefinementCtx): void {
  function check(path: (string | number)[], chosen: Channels | undefined): void {
    for (const section of channelsIn(chosen).map((channel) => SECTION_OF[channel])) {
      const message = `This needs a \`${section}\` section. Add it, or choose another channel.`;
      if (!site[section]) context.addIssue({ code: 'custom', path, message });
    }
  }
  check(['owner_notices'], site.owner_notices);
  for (const [at, team] of site.reception?.teams.entries() ?? []) {
    for (const key of ['notify', 'escalate'] as const) check(['reception', 'teams', at, key], team[key]);
  }
}
