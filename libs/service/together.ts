import { endOfTurn } from '#libs/bus/turn.ts';
import { memoize } from '#libs/cache/memoize.ts';

/** What this needs of a context. */
interface Scope {
  site: { id: string };
  deadline: number;
}

/** Work on many items of one site. It gives a result for each, in order, and must be safe to repeat. */
export type Batch<Context, Item, Result> = (context: Context, items: Item[]) => Promise<Result[]>;

interface Group {
  items: unknown[];
  deadline: number;
  /** Nothing, if each item is to go alone. */
  results: Promise<unknown[] | undefined>;
}

const groupsOf = memoize((_host: object) => memoize((_batch: object) => new Map<string, Group>()));

/**
 * Runs `batch` once for all the items that a site's work brings in one turn of the event loop, as a message, a statement
 * or a commit costs far more than an item in it. If that fails, each item is tried alone, so a bad one harms no other.
 */
export async function together<Context extends Scope, Item, Result>(
  host: { context(site: string, timeoutMs: number): Context },
  context: Context,
  batch: Batch<Context, Item, Result>,
  item: Item,
): Promise<Result> {
  const [groups, site] = [groupsOf(host)(batch), context.site.id];

  async function run(): Promise<Result[] | undefined> {
    await endOfTurn();
    groups.delete(site);
    if (group.items.length === 1) return undefined;
    // Half of the time is kept for the second try.
    const shared = host.context(site, (group.deadline - Date.now()) / 2);
    return batch(shared, group.items as Item[]).catch(() => undefined);
  }

  const group: Group = groups.get(site) ?? { items: [], deadline: context.deadline, results: run() };
  groups.set(site, group);
  group.deadline = Math.min(group.deadline, context.deadline);
  const place = group.items.push(item) - 1;
  const results = await group.results;
  return (results ? results[place] : (await batch(context, [item]))[0]) as Result;
}
