import { z } from 'zod';
import {
  account,
  grant,
  linkDevice,
  listAccounts,
  session,
  signIn,
  signInLink,
  signOut,
  siteSummary,
} from './console-accounts.ts';
import { changePerson, invitePerson, listPeople, removePerson } from './console-people.ts';
import {
  addDevice,
  choosePush,
  getPush,
  pushChoice,
  pushSettings,
  removeDevice,
  subscription,
} from './console-push.ts';
import { nothing, pageOf } from './fields.ts';
import { rawReply } from './requests.ts';
import { resolution, settings } from './settings.ts';

/** A route under `/api/` that the gateway serves itself, as it belongs to no one site or no one service. */
export interface GatewayRoute {
  verb: string;
  summary: string;
  request: z.ZodType;
  reply: z.ZodType;
  /** Leave out where a session and any token will both do. */
  access?: 'public' | 'session' | 'admin';
}

const GUARDS = 'A stale If-Match gets 409, as does a change that strands bookings until it has ?confirm=true.';

const signedIn = { request: nothing, reply: nothing, access: 'session' } as const;
const atSite = z.object({ site: z.string() });
const admin = { request: nothing, reply: nothing, access: 'admin' } as const;

export const GATEWAY_ROUTES = {
  'GET sites': {
    verb: 'list_sites',
    summary: 'The sites that the sender may reach.',
    request: nothing,
    reply: pageOf(siteSummary),
  },
  'GET sites/:site/live': {
    verb: 'live',
    summary: "Server-sent events with each new fact's type.",
    request: nothing,
    reply: rawReply,
  },
  'GET sites/:site/settings': {
    verb: 'get_settings',
    summary: "What is in force of the settings that an owner may change, in the site file's shape, with an ETag.",
    request: nothing,
    reply: settings,
  },
  'PATCH sites/:site/settings': {
    verb: 'change_settings',
    summary: `Change them with a JSON merge patch. Hours and lists are sent whole. ${GUARDS}`,
    request: settings,
    reply: settings,
  },
  'POST sites/:site/settings/history/:id/undo': {
    verb: 'undo_settings',
    summary: `Undo a change. ${GUARDS}`,
    request: nothing,
    reply: settings,
  },
  'POST sites/:site/settings/resolve': {
    verb: 'resolve_settings',
    summary: `For an item that the owner has edited, keep their value or go back to the file's. ${GUARDS}`,
    request: resolution,
    reply: settings,
  },
  'GET sites/:site/people': {
    verb: 'list_people',
    summary: listPeople.summary,
    request: nothing,
    reply: listPeople.reply,
    access: 'session',
  },
  'POST sites/:site/people': {
    verb: 'invite_person',
    summary: invitePerson.summary,
    request: invitePerson.request,
    reply: changePerson.reply.extend({ ...signInLink.shape, emailed: z.boolean() }),
    access: 'session',
  },
  'PATCH sites/:site/people/:name': {
    verb: 'change_person',
    summary: changePerson.summary,
    request: changePerson.request,
    reply: changePerson.reply,
    access: 'session',
  },
  'DELETE sites/:site/people/:name': { ...signedIn, verb: 'remove_person', summary: removePerson.summary },
  'POST session': {
    verb: 'sign_in',
    summary: signIn.summary,
    request: signIn.request,
    reply: nothing,
    access: 'public',
  },
  'POST session/email': {
    verb: 'email_sign_in',
    summary: 'Email a sign-in link to a user whose name is this address. The reply is the same for any address.',
    request: z.object({ email: z.email('Write an email address, such as pat@example.com.').max(100) }),
    reply: nothing,
    access: 'public',
  },
  'GET session': { ...signedIn, verb: 'get_session', summary: 'Who is signed in.', reply: session },
  'DELETE session': { ...signedIn, verb: 'sign_out', summary: signOut.summary },
  'POST session/links': { ...signedIn, verb: 'link_device', summary: linkDevice.summary, reply: signInLink },
  'GET session/push/:site': {
    ...signedIn,
    verb: 'get_push',
    summary: getPush.summary,
    request: atSite,
    reply: pushSettings,
  },
  'PUT session/push/:site': {
    ...signedIn,
    verb: 'choose_push',
    summary: choosePush.summary,
    request: pushChoice.extend(atSite.shape),
    reply: pushSettings,
  },
  'POST session/devices': { ...signedIn, verb: 'add_device', summary: addDevice.summary, request: subscription },
  'DELETE session/devices/:id': { ...signedIn, verb: 'remove_device', summary: removeDevice.summary },
  'GET users': { ...admin, verb: 'list_users', summary: 'List the users.', reply: listAccounts.reply },
  'POST users': {
    ...admin,
    verb: 'add_user',
    summary:
      'Invite a user, or invite one again. One whose name is an email address is sent the link, where email is set up.',
    request: grant,
    reply: account.extend({ ...signInLink.shape, emailed: z.boolean() }),
  },
  'DELETE users/:name': { ...admin, verb: 'revoke_user', summary: 'Revoke a user at once.' },
  'GET tokens': { ...admin, verb: 'list_tokens', summary: 'List the tokens.', reply: listAccounts.reply },
  'POST tokens': {
    ...admin,
    verb: 'add_token',
    summary: 'Create an API token. It is shown once.',
    request: grant,
    reply: account.extend({ token: z.string() }),
  },
  'DELETE tokens/:name': { ...admin, verb: 'revoke_token', summary: 'Revoke a token at once.' },
} satisfies Record<string, GatewayRoute>;
