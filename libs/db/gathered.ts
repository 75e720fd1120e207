import DataLoader from 'dataloader';
import type { Sql } from './sql.ts';

/** What a read needs of the work that it is part of. */
interface Reader<Site> {
  site: Site;
  readonly sql: Sql;
}

/**
 * Makes one statement of the reads that a site's requests begin at the same moment, as a trip to Postgres costs more
 * than the rows do. `read` gives a row for each key, in order. They fail together, by the first one's deadline.
 */
export function gathered<Site extends object, Key, Row>(
  read: (sql: Sql, site: Site, keys: readonly Key[]) => Promise<Row[]>,
): (reader: Reader<Site>, key: Key) => Promise<Row> {
  const waiting = new WeakMap<Site, DataLoader<Key, Row>>();
  return (reader, key) => {
    const { site } = reader;
    const loader =
      waiting.get(site) ??
      new DataLoader<Key, Row>(
        (keys) => {
          waiting.delete(site);
          return read(reader.sql, site, keys);
        },
        { cache: false },
      );
    waiting.set(site, loader);
    return loader.load(key);
  };
}
