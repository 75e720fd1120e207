import { houseNumberOf } from '#libs/address/compare.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Scratch } from '#libs/db/scratch.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { type Customer, searchText, wholeDetail } from '../rules/customer.ts';
import { differenceOf } from '../rules/history.ts';
import { markEntered } from '../sql/calls.ts';
import { findHolders, findNamesakes, loadCustomers, lockCustomers, saveCustomers } from '../sql/customers.ts';
import { insertDuplicates } from '../sql/duplicates.ts';
import { insertChange } from '../sql/history.ts';
import { Directory } from './directory.ts';
import { CROWD, contactsOf, type Entry, keyOfName } from './entry.ts';

/** The customers with a name key or a contact, whose search text holds `text`. */
interface Search {
  key: string;
  text: string;
}

const MOST_CLUES = 10;

const whoever = (key: string): Search => ({ key, text: '' });

/** What may pick an entry out of a crowd of namesakes, where it has no contact of its own to do so. */
function cluesTo(entry: Entry, crowded: Set<string>): string[] {
  const contacts = contactsOf(entry);
  if (!contacts.every((each) => crowded.has(each))) return [];
  const addresses = entry.addresses.slice(0, MOST_CLUES);
  // The house number finds an address that is on file in another spelling.
  const houses = addresses.flatMap((address) => houseNumberOf(address) ?? []).map((number) => ` ${number} `);
  return [...[contacts, addresses, entry.company ?? [], entry.notes ?? []].flat().map(wholeDetail), ...houses];
}

/**
 * Loads the customers whom some entries may be. A search that finds a crowd gives nobody, and any other gives
 * everybody, so a dry run, whose earlier batches are in `drafts`, gets the very people that a real run would.
 */
async function load(sql: Sql, site: string, entries: Entry[], drafts: Scratch | undefined): Promise<Directory> {
  const [ids, crowded] = [new Set<string>(), new Set<string>()];

  async function gather(searches: Search[], stored: Promise<{ ids: string[] }[]>): Promise<void> {
    const [found, drafted] = await Promise.all([stored, drafts?.search(sql, searches, CROWD)]);
    for (const [at, { key, text }] of searches.entries()) {
      const all = new Set([...(found[at]?.ids ?? []), ...(drafted?.[at] ?? [])]);
      if (all.size < CROWD) for (const id of all) ids.add(id);
      else if (!text) crowded.add(key);
    }
  }

  const contacts = [...new Set(entries.flatMap(contactsOf))];
  const names = [...new Set(entries.map(({ name }) => keyOfName(name)))].map(whoever);
  await Promise.all([
    gather(contacts.map(whoever), findHolders(sql, site, contacts, CROWD)),
    gather(names, findNamesakes(sql, site, names, CROWD)),
  ]);
  const clues = entries.flatMap((entry) => {
    const key = keyOfName(entry.name);
    return crowded.has(key) ? cluesTo(entry, crowded).map((text) => ({ key, text })) : [];
  });
  if (clues.length > 0) await gather(clues, findNamesakes(sql, site, clues, CROWD));

  if (ids.size === 0) return new Directory([], crowded);
  if (!drafts) return new Directory(await lockCustomers(sql, site, [...ids]), crowded);
  const drafted = await drafts.get<Customer>(sql, [...ids], 1);
  for (const { key } of drafted) ids.delete(key);
  return new Directory([...drafted.map(({ value }) => value), ...(await loadCustomers(sql, site, [...ids]))], crowded);
}

function draft(sql: Sql, { changed }: Directory, drafts: Scratch): Promise<void> {
  const jottings = [...changed.keys()].flatMap((customer) => [
    { key: customer.id, member: 'customer', value: customer },
    { key: keyOfName(customer.name), member: customer.id, value: searchText(customer) },
    ...contactsOf(customer).map((key) => ({ key, member: customer.id, value: 'holder' })),
  ]);
  return drafts.put<Customer | string>(sql, jottings);
}

async function save({ site, now, actor }: Context, sql: Sql, directory: Directory): Promise<void> {
  const { changed, entered, resemblances } = directory;
  const history = [...changed].flatMap(([after, before]) => {
    const difference = before && differenceOf(before, after);
    const change = difference && {
      ...difference,
      kind: 'changed' as const,
      actor: actor ?? null,
      call_id: null,
      at: now,
    };
    return change ? { id: after.id, change } : [];
  });
  await Promise.all([
    saveCustomers(sql, site.id, [...changed.keys()], now),
    markEntered(sql, site.id, entered, now),
    insertDuplicates(sql, site.id, resemblances),
    ...history.map(({ id, change }) => insertChange(sql, site.id, id, change)),
  ]);
}

/** Runs `work` on the customers whom the entries may be, and stores its changes, or in a dry run drafts them. */
export function withDirectory<Result>(
  context: Context,
  entries: Entry[],
  drafts: Scratch | undefined,
  work: (directory: Directory) => Result,
): Promise<Result> {
  return context.transaction(async ({ sql }) => {
    const loading = (): Promise<Directory> => load(sql, context.site.id, entries, drafts);
    const directory = await (drafts ? loading() : readUnderLock(sql.lock(`customers ${context.site.id}`), loading));
    const result = work(directory);
    await (drafts ? draft(sql, directory, drafts) : save(context, sql, directory));
    return result;
  });
}
