import type { Outgoing } from '#libs/bus/publish.ts';
import type { Sql } from './sql.ts';

export async function addToOutbox(sql: Sql, facts: Outgoing[]): Promise<void> {
  await sql.run`
    insert into outbox (site, call_id, customer_id, subject, fact)
    select fact->>'site', fact->>'call_id', fact->>'customer_id', subject, fact
    from json_to_recordset(${JSON.stringify(facts)}) as outgoing(subject text, fact json)`;
}

/** Takes the oldest facts. They come back if the transaction fails. */
export function takeFromOutbox(sql: Sql, limit: number): Promise<Outgoing[]> {
  return sql.rows<Outgoing>`
    with taken as (
      delete from outbox
      where seq = any(array(select seq from outbox order by seq limit ${limit} for update skip locked))
      returning seq, subject, fact)
    select subject, fact from taken order by seq`;
}
