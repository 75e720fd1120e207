import { z } from 'zod';
import { instant, nothing, pageOf, text } from './fields.ts';
import { defineRpc } from './requests.ts';

// Accounts belong to the installation. Their handlers ignore the site that a request travels under.

export const role = z.enum(['owner', 'viewer']);
export type Role = z.infer<typeof role>;

const accountKind = z.enum(['user', 'token']);
export type AccountKind = z.infer<typeof accountKind>;

const sites = z.union([z.literal('all'), z.array(z.string()).min(1).max(1000)]);

export const account = z.object({ kind: accountKind, name: z.string(), role, sites });
export type Account = z.infer<typeof account>;

const listedAccount = account.extend({ created_at: instant, last_seen_at: instant.nullable() });

/** What is left out stays as it was. A new account is an owner, of the only site if there is just one. */
export const grant = z.object({
  name: text(100).pipe(z.string().regex(/^[^\p{C}:]+$/u, 'A name holds no colon or control character')),
  role: role.optional(),
  sites: sites.optional(),
});
export type Grant = z.infer<typeof grant>;

const secret = z.object({ secret: z.string().max(200) });
const issued = secret.extend({ expires_at: instant.nullable() });

export const grantAccess = defineRpc('console', 'grant_access', {
  summary: 'Create or change an account. A user gets a sign-in link; a token gets its secret.',
  callers: ['gateway'],
  request: grant.extend({ kind: accountKind }),
  reply: account.extend(issued.shape),
});

export const listAccounts = defineRpc('console', 'list_accounts', {
  summary: 'List the users or the tokens.',
  callers: ['gateway'],
  request: z.object({ kind: accountKind }),
  reply: pageOf(listedAccount),
});

export const revokeAccount = defineRpc('console', 'revoke_account', {
  summary: 'Remove an account, with its links and sessions.',
  callers: ['gateway'],
  request: z.object({ kind: accountKind, name: text(100) }),
  reply: nothing,
});

export const authenticate = defineRpc('console', 'authenticate', {
  summary: 'Give the account behind a session or a token, if there is one.',
  callers: ['gateway'],
  request: secret.extend({ kind: z.enum(['session', 'token']) }),
  reply: z.object({ account: account.optional() }),
});

export const signIn = defineRpc('console', 'sign_in', {
  summary: 'Spend a sign-in link, and open a session.',
  callers: ['gateway'],
  request: secret,
  reply: secret,
});

export const signOut = defineRpc('console', 'sign_out', {
  summary: 'End a session.',
  callers: ['gateway'],
  request: secret,
  reply: nothing,
});

export const linkDevice = defineRpc('console', 'link_device', {
  summary: 'Give a signed-in user a short-lived link for another device.',
  callers: ['gateway'],
  request: secret,
  reply: issued,
});

export const linkByEmail = defineRpc('console', 'link_by_email', {
  summary: "Give a user's sites and, if asked, a short-lived sign-in link. Nothing is given for an unknown name.",
  callers: ['outreach'],
  request: z.object({ name: z.string(), issue: z.boolean() }),
  reply: z.object({ sites: sites.optional(), secret: z.string().optional() }),
});

export const siteSummary = z.object({
  id: z.string(),
  name: z.string(),
  timezone: z.string(),
  country: z.string(),
  reception: z.boolean(),
  door: z.boolean(),
  sample: z.boolean().describe("Whether it is one of the demo's made-up businesses"),
  role,
});
export type SiteSummary = z.infer<typeof siteSummary>;

export const session = z.object({
  name: z.string(),
  csrf_token: z.string().describe('Send it as `X-CSRF-Token` with every change'),
  now: instant.describe("The server's time, which the pages trust over the device's"),
  sites: z.array(siteSummary),
});

export const signInLink = z.object({ url: z.string(), expires_at: instant.nullable() });
