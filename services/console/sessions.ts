import type { Account } from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { type AccountRow, findAccount } from './sql/accounts.ts';
import {
  dropLinks,
  findHolder,
  type Issued,
  issueCredential,
  LINK_KINDS,
  markUsed,
  spendCredential,
} from './sql/credentials.ts';
import { deleteDevicesOfSession } from './sql/push.ts';

const SESSION_IDLE_MS = 30 * DAY_MS;
const DEVICE_LINK_MS = 10 * MINUTE_MS;
// Use is noted this seldom, so that nearly every request costs one read and no write.
const NOTE_USE_EVERY_MS = 10 * MINUTE_MS;

export interface Presented {
  secret: string;
}

function later(moment: Date, ms: number): Date {
  return new Date(moment.getTime() + ms);
}

export async function authenticate(
  { sql, now }: Context,
  { kind, secret }: Presented & { kind: 'session' | 'token' },
): Promise<{ account?: Account }> {
  const account = await findHolder(sql, kind, secret, now);
  if (account && (!account.used_at || later(account.used_at, NOTE_USE_EVERY_MS) < now)) {
    await markUsed(sql, secret, now, kind === 'session' ? later(now, SESSION_IDLE_MS) : null);
  }
  return { account };
}

export async function signedIn({ sql, now }: Pick<Context, 'sql' | 'now'>, { secret }: Presented): Promise<AccountRow> {
  const account = await findHolder(sql, 'session', secret, now);
  if (!account) throw new Failure('unauthorized', 'Sign in first.');
  return account;
}

export function signIn(context: Context, { secret }: Presented): Promise<Issued> {
  return context.transaction(async ({ sql }) => {
    const accountId = await spendCredential(sql, LINK_KINDS, secret, context.now);
    if (!accountId) throw new Failure('unauthorized', 'This link has been used or has expired.');
    return issueCredential(sql, accountId, 'session', later(context.now, SESSION_IDLE_MS));
  });
}

export async function signOut({ sql, now }: Context, { secret }: Presented): Promise<void> {
  await deleteDevicesOfSession(sql, secret);
  const accountId = await spendCredential(sql, ['session'], secret, now);
  // A code that is still on the screen must not outlive the session that showed it.
  if (accountId) await dropLinks(sql, accountId, ['device'], now);
}

export function linkDevice(context: Context, session: Presented): Promise<Issued> {
  return context.transaction(async ({ sql }) => {
    const account = await signedIn({ sql, now: context.now }, session);
    await dropLinks(sql, account.id, ['device'], context.now);
    return issueCredential(sql, account.id, 'device', later(context.now, DEVICE_LINK_MS));
  });
}

/** It leaves the user's other links alone, as anyone can ask for one. */
export async function linkByEmail(
  { sql, now }: Context,
  { name, issue }: { name: string; issue: boolean },
): Promise<{ sites?: Account['sites']; secret?: string }> {
  const account = await findAccount(sql, 'user', name);
  const link =
    account && issue ? await issueCredential(sql, account.id, 'link', later(now, DEVICE_LINK_MS)) : undefined;
  return { sites: account?.sites, secret: link?.secret };
}
