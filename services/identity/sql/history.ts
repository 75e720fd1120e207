import type { CustomerChange } from '#libs/contracts/identity.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Difference } from '../rules/history.ts';

export interface ChangeRow extends Difference {
  seq: number;
  kind: CustomerChange['kind'];
  actor: string | null;
  call_id: string | null;
  at: Date;
}

export async function insertChange(
  sql: Sql,
  site: string,
  customerId: string,
  { kind, before, after, actor, call_id, at }: Omit<ChangeRow, 'seq'>,
): Promise<void> {
  await sql.run`
    insert into customer_changes (site, customer_id, kind, before, after, actor, call_id, at)
    values (${site}, ${customerId}, ${kind}, ${JSON.stringify(before)}, ${JSON.stringify(after)}, ${actor}, ${call_id}, ${at})`;
}

export function changesBefore(
  sql: Sql,
  site: string,
  customerId: string,
  before: number,
  limit: number | null,
): Promise<ChangeRow[]> {
  return sql.rows`
    select seq, kind, before, after, actor, call_id, at from customer_changes
    where customer_id = ${customerId} and site = ${site} and seq < ${before} order by seq desc limit ${limit}`;
}
