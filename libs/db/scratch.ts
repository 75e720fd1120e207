import type { Sql } from './sql.ts';

export interface Jotting<Value> {
  key: string;
  member: string;
  value: Value;
}

/**
 * What one import writes down for itself: its report, or in a dry run what it would have stored. It is kept in
 * Postgres, so that a dry run of any size can meet its own earlier rows, in flat memory.
 */
export class Scratch {
  readonly run: string;
  readonly #site: string;

  constructor(site: string, run: string) {
    this.run = run;
    this.#site = site;
  }

  /** A member that its key already has gets the new value. */
  async put<Value>(sql: Sql, jottings: Jotting<Value>[]): Promise<void> {
    await sql.run`
      insert into import_scratch (site, run, key, member, value)
      select ${this.#site}, ${this.run}, key, member, value
      from json_to_recordset(${JSON.stringify(jottings)}) as given (key text, member text, value json)
      on conflict (run, key, member, site) do update set value = excluded.value`;
  }

  /** Up to `limit` members of each key, in order. */
  get<Value>(sql: Sql, keys: string[], limit: number | null, after = ''): Promise<Jotting<Value>[]> {
    return sql.rows`
      select found.* from unnest(${[...new Set(keys)]}::text[]) as sought, lateral (
        select key, member, value from import_scratch
        where run = ${this.run} and key = sought and member > ${after} and site = ${this.#site}
        order by member limit ${limit}) as found`;
  }

  /** For each search, up to `limit` members of its key whose value holds its text. */
  async search(sql: Sql, searches: { key: string; text: string }[], limit: number): Promise<string[][]> {
    const rows = await sql.rows<{ members: string[] }>`
      select array(
        select member from import_scratch
        where run = ${this.run} and key = sought.key and site = ${this.#site} and strpos(value::text, sought.text) > 0
        order by member limit ${limit}) as members
      from unnest(${searches.map(({ key }) => key)}::text[], ${searches.map(({ text }) => text)}::text[])
        with ordinality as sought (key, text, place)
      order by place`;
    return rows.map(({ members }) => members);
  }

  async discard(sql: Sql): Promise<void> {
    await sql.run`delete from import_scratch where run = ${this.run} and site = ${this.#site}`;
  }
}

/** Any row may be about the person who is being erased. */
export async function forgetScratch(sql: Sql, site: string): Promise<void> {
  await sql.run`delete from import_scratch where site = ${site}`;
}

export async function pruneScratch(sql: Sql): Promise<void> {
  await sql.run`delete from import_scratch where made_at < now() - interval '1 hour'`;
}
