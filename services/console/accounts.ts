import type { Sites } from '#libs/config/sites.ts';
import type { Account, AccountKind, Grant } from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Page } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import {
  type AccountRow,
  deleteAccount,
  findAccount,
  markLinkedByOwner,
  saveAccount,
  selectAccounts,
} from './sql/accounts.ts';
import { insertActionAtSites } from './sql/actions.ts';
import { dropCredentials, dropLinks, type Issued, issueCredential, LINK_KINDS } from './sql/credentials.ts';

const INVITATION_MS = 7 * DAY_MS;

type AccessRequest = Grant & { kind: AccountKind };

function idsOf(sites: Sites): string[] {
  return sites.all().map(({ id }) => id);
}

/** Whether some sites include all of the others. */
export function covers(sites: Account['sites'], others: Account['sites']): boolean {
  return sites === 'all' || (others !== 'all' && others.every((id) => sites.includes(id)));
}

export function refuseAdminName(name: string): void {
  if (name.toLowerCase() === 'admin') throw new Failure('invalid', 'The name "admin" is the admin token\'s.');
}

function accountFor(request: AccessRequest, existing: Account | undefined, siteIds: string[]): Account {
  const { kind, name } = request;
  refuseAdminName(name);
  if (existing && kind === 'token') throw new Failure('conflict', `A token is named ${name}. Revoke it first.`);
  const unknown = request.sites === 'all' ? undefined : request.sites?.find((id) => !siteIds.includes(id));
  if (unknown !== undefined) throw new Failure('invalid', `There is no site named ${unknown}.`);
  const sites = request.sites ?? existing?.sites ?? (siteIds.length === 1 ? siteIds : undefined);
  if (!sites) throw new Failure('invalid', `Name the sites that ${name} may reach: ${siteIds.join(', ')}.`);
  return { kind, name, sites, role: request.role ?? existing?.role ?? 'owner' };
}

/** Each site's log says who was let in to it, and who was put out. */
export function logAtSites(
  context: Context,
  sql: Sql,
  sites: Sites,
  method: string,
  account: Account,
  before: Account = account,
): Promise<void> {
  const { kind, name, role } = account;
  const ids = new Set([account, before].flatMap((each) => (each.sites === 'all' ? idsOf(sites) : each.sites)));
  const action = { actor: context.actor ?? 'admin', route: `${method} ${kind}s`, target: name, choices: { role } };
  return insertActionAtSites(sql, [...ids], context.now, action);
}

/** An owner who made an account's link may be signed in as it, so it is signed out before it gains another site. */
export async function saveAccess(
  context: Context,
  sql: Sql,
  sites: Sites,
  wanted: Account,
  old: AccountRow | undefined,
): Promise<AccountRow> {
  if (old?.linked_by_owner && !covers(old.sites, wanted.sites)) await dropCredentials(sql, old.id);
  const account = await saveAccount(sql, wanted, context.now);
  await logAtSites(context, sql, sites, 'POST', account, old);
  return account;
}

/** A new invitation is also how a link that went to the wrong person is taken back. */
export async function invite({ now, actor = 'admin' }: Context, sql: Sql, { id }: AccountRow): Promise<Issued> {
  await dropLinks(sql, id, LINK_KINDS, now);
  if (actor !== 'admin') await markLinkedByOwner(sql, id);
  return issueCredential(sql, id, 'link', new Date(now.getTime() + INVITATION_MS));
}

export function grantAccess(context: Context, sites: Sites, request: AccessRequest): Promise<Account & Issued> {
  return context.transaction(async ({ sql }) => {
    await sql.lock('accounts');
    const old = await findAccount(sql, request.kind, request.name);
    const account = await saveAccess(context, sql, sites, accountFor(request, old, idsOf(sites)), old);
    const issuing =
      account.kind === 'token' ? issueCredential(sql, account.id, 'token', null) : invite(context, sql, account);
    return { ...account, ...(await issuing) };
  });
}

export function revokeAccount(context: Context, sites: Sites, { kind, name }: AccessRequest): Promise<void> {
  return context.transaction(async ({ sql }) => {
    const account = await deleteAccount(sql, kind, name);
    if (!account) throw new Failure('not_found', `There is no ${kind} named ${name}.`);
    await logAtSites(context, sql, sites, 'DELETE', account);
  });
}

export async function listAccounts({ sql }: Context, { kind }: { kind: AccountKind }): Promise<Page<AccountRow>> {
  return { items: await selectAccounts(sql, kind), next: null };
}
