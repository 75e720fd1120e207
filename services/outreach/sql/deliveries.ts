import type { Fact } from '#libs/contracts/facts.ts';
import type { Delivery } from '#libs/contracts/outreach.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface StoredDelivery extends Delivery {
  seq: number;
  occurred_at: Date;
  data: object;
  call_id: string | null;
  customer_id: string | null;
}

/** False if the fact came before. */
export async function addDelivery(sql: Sql, id: string, webhook: string, fact: Fact, at: Date): Promise<boolean> {
  const data = JSON.stringify({ id: fact.id, ...(fact.data as object) });
  const added = await sql.run`
    insert into deliveries (site, id, webhook, type, occurred_at, data, created_at, call_id, customer_id)
    values (${fact.site}, ${id}, ${webhook}, ${fact.type}, ${fact.at}, ${data}, ${at}, ${fact.call_id}, ${fact.customer_id})
    on conflict do nothing`;
  return added > 0;
}

export function findDelivery(sql: Sql, site: string, id: string): Promise<StoredDelivery | undefined> {
  return sql.first<StoredDelivery>`select * from deliveries where site = ${site} and id = ${id}`;
}

export async function saveAttempt(
  sql: Sql,
  site: string,
  id: string,
  { status, result, tried_at }: Pick<Delivery, 'status' | 'result' | 'tried_at'>,
): Promise<void> {
  await sql.run`
    update deliveries set status = ${status}, result = ${result}, tried_at = ${tried_at}, attempts = attempts + 1
    where site = ${site} and id = ${id}`;
}

export function reopenDelivery(sql: Sql, site: string, id: string): Promise<StoredDelivery | undefined> {
  return sql.first<StoredDelivery>`
    update deliveries set status = 'pending' where site = ${site} and id = ${id} returning *`;
}

export function deliveriesBefore(
  sql: Sql,
  site: string,
  { seq, limit, status }: { seq: number; limit: number; status?: Delivery['status'] },
): Promise<StoredDelivery[]> {
  return status
    ? sql.rows<StoredDelivery>`
        select * from deliveries where site = ${site} and status = ${status} and seq < ${seq}
        order by seq desc limit ${limit}`
    : sql.rows<StoredDelivery>`
        select * from deliveries where site = ${site} and seq < ${seq} order by seq desc limit ${limit}`;
}
