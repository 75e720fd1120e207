import { z } from 'zod';
import { grant, role } from './console-accounts.ts';
import { instant, nothing, pageOf } from './fields.ts';
import { defineRpc } from './requests.ts';

// The users of one site, as its owners manage them. The request's actor is the owner who asks.

const person = z.object({
  name: z.string(),
  role,
  last_seen_at: instant.nullable(),
  elsewhere: z.boolean().describe('They also reach other sites'),
  may: z.enum(['change', 'remove', 'nothing']).describe('What the sender may do to them'),
});
export type SitePerson = z.infer<typeof person>;

const named = grant.pick({ name: true });

export const listPeople = defineRpc('console', 'list_people', {
  summary: 'List the users who reach a site.',
  callers: ['gateway'],
  request: nothing,
  reply: pageOf(person),
});

export const invitePerson = defineRpc('console', 'invite_person', {
  summary: 'Invite someone to a site, as a viewer unless a role is given, or make them a new link.',
  callers: ['gateway'],
  request: named.extend({ role: role.optional() }),
  reply: person.extend({ secret: z.string(), expires_at: instant.nullable() }),
});

export const changePerson = defineRpc('console', 'change_person', {
  summary: "Change a user's role.",
  callers: ['gateway'],
  request: named.extend({ role }),
  reply: person,
});

export const removePerson = defineRpc('console', 'remove_person', {
  summary: "End a user's access to a site.",
  callers: ['gateway'],
  request: named,
  reply: nothing,
});
