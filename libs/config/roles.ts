import { type Channels, channelsIn, chatOf, together } from './channels.ts';
import type { Site } from './site.ts';

/** Whom a notice is for. Besides these, it is pushed to everyone who chose its topic. */
export type Role =
  | 'owner'
  | 'on_call'
  /** Those who look after the door. */
  | 'door'
  | { team: string }
  /** Who else hears when that team is late. */
  | { above: string }
  /** One colleague, such as a visitor's host, by an E.164 number or an email address. */
  | { person: string };

function firstInUse(...choices: (Partial<Channels> | undefined)[]): Channels {
  return together(choices.find((choice) => channelsIn(choice).length > 0));
}

function personAt(site: Site, address: string | undefined): Partial<Channels> | undefined {
  if (!address) return undefined;
  return address.includes('@') ? site.email && { email: [address] } : site.twilio && { sms: [address] };
}

function channelsOfRole(site: Site, role: Role): Channels {
  const { owner_notices: owner, reception } = site;
  if (role === 'owner') return firstInUse(owner, chatOf(site));
  if (role === 'door') return firstInUse(chatOf(site), owner);
  const anybody = together(chatOf(site), owner);
  if (role === 'on_call') return firstInUse(personAt(site, reception?.on_call), anybody);
  if ('person' in role) return together(personAt(site, role.person));
  const teamNamed = (name: string) => reception?.teams.find((team) => team.name === name);
  if ('team' in role) return firstInUse(teamNamed(role.team)?.notify, anybody);
  return together(teamNamed(role.above)?.escalate ?? channelsOfRole(site, 'on_call'));
}

/** Where some roles hear at a site. A role with no channel of its own falls back to the site's chat and the owner's. */
export function channelsOf(site: Site, roles: Role[]): Channels {
  return together(...roles.map((role) => channelsOfRole(site, role)));
}

/** A site that names no team has one, the office. */
export function teamsWithNoChannel(site: Site): string[] {
  const named = site.reception?.teams.map(({ name }) => name);
  const teams = named?.length === 0 ? ['office'] : (named ?? []);
  return teams.filter((team) => channelsIn(channelsOfRole(site, { team })).length === 0);
}
