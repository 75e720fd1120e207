import type { Sites } from '#libs/config/sites.ts';
import type { Account, Role, SitePerson } from '#libs/contracts/console.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import type { Page } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { covers, invite, logAtSites, refuseAdminName, saveAccess } from './accounts.ts';
import { type AccountRow, deleteAccount, findAccount, saveAccount, selectAccounts } from './sql/accounts.ts';
import type { Issued } from './sql/credentials.ts';

/** An owner of the site, or the admin. */
type Manager = Pick<Account, 'name' | 'sites'>;

/** A role and a link hold for all of an account's sites, so only someone who owns them all may change it. */
function asSeenBy(manager: Manager, { name, role, sites, last_seen_at }: AccountRow): SitePerson {
  const may = covers(manager.sites, sites) ? 'change' : 'remove';
  const isOutOfReach = name === manager.name || sites === 'all';
  return {
    name,
    role,
    last_seen_at,
    elsewhere: sites === 'all' || sites.length > 1,
    may: isOutOfReach ? 'nothing' : may,
  };
}

async function managerOf({ actor = 'admin', site }: Context, sql: Sql): Promise<Manager> {
  if (actor === 'admin') return { name: actor, sites: 'all' };
  const account = await findAccount(sql, 'user', actor);
  if (account?.role === 'owner' && covers(account.sites, [site.id])) return account;
  throw new Failure('forbidden', 'Only an owner who is signed in may do that.');
}

/** The manager is read under the lock, so that two owners cannot remove each other. */
function managing<Result>(
  context: Context,
  name: string,
  work: (sql: Sql, manager: Manager, account: AccountRow | undefined) => Promise<Result>,
): Promise<Result> {
  return context.transaction(async ({ sql }) => {
    await sql.lock('accounts');
    return work(sql, await managerOf(context, sql), await findAccount(sql, 'user', name));
  });
}

function atSite({ site }: Context, account: AccountRow | undefined): AccountRow {
  return existing(account && covers(account.sites, [site.id]) ? account : undefined, 'person');
}

function refusal(manager: Manager, { name }: Account): Failure {
  const whom =
    name === manager.name ? 'your own access. Ask another owner' : `${name}'s access. Ask whoever runs Foyer`;
  return new Failure('forbidden', `You cannot change ${whom}.`);
}

export async function listPeople(context: Context): Promise<Page<SitePerson>> {
  const manager = await managerOf(context, context.sql);
  const users = (await selectAccounts(context.sql, 'user')).filter(({ sites }) => covers(sites, [context.site.id]));
  return { items: users.map((user) => asSeenBy(manager, user)), next: null };
}

export function invitePerson(
  context: Context,
  sites: Sites,
  { name, role }: { name: string; role?: Role },
): Promise<SitePerson & Issued> {
  refuseAdminName(name);
  return managing(context, name, async (sql, manager, old) => {
    if (old && asSeenBy(manager, old).may !== 'change') {
      if (covers(old.sites, [context.site.id])) throw refusal(manager, old);
      throw new Failure('conflict', 'That name cannot be used here. Give another, or ask whoever runs Foyer.');
    }
    const reach = [...new Set([...(old?.sites ?? []), context.site.id])];
    const wanted = { kind: 'user', name, sites: reach, role: role ?? old?.role ?? 'viewer' } as const;
    const account = await saveAccess(context, sql, sites, wanted, old);
    return { ...asSeenBy(manager, account), ...(await invite(context, sql, account)) };
  });
}

export function changePerson(
  context: Context,
  sites: Sites,
  { name, role }: { name: string; role: Role },
): Promise<SitePerson> {
  return managing(context, name, async (sql, manager, found) => {
    const old = atSite(context, found);
    if (asSeenBy(manager, old).may !== 'change') throw refusal(manager, old);
    const account = await saveAccount(sql, { ...old, role }, context.now);
    await logAtSites(context, sql, sites, 'PATCH', account);
    return asSeenBy(manager, account);
  });
}

export function removePerson(context: Context, sites: Sites, { name }: { name: string }): Promise<void> {
  return managing(context, name, async (sql, manager, found) => {
    const old = atSite(context, found);
    if (old.sites === 'all' || asSeenBy(manager, old).may === 'nothing') throw refusal(manager, old);
    const left = old.sites.filter((id) => id !== context.site.id);
    await (left.length > 0 ? saveAccount(sql, { ...old, sites: left }, context.now) : deleteAccount(sql, 'user', name));
    await logAtSites(context, sql, sites, 'DELETE', { ...old, sites: [context.site.id] });
  });
}
