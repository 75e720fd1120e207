import type { Person } from '#libs/contracts/person.ts';
import { forgetReplies } from './keyed-requests.ts';
import { forgetScratch } from './scratch.ts';
import type { Sql } from './sql.ts';

/**
 * Removes a person's stored results and replies, unsent facts and waiting jobs. Each service's `erase` starts with this.
 * What their call began for another customer, such as a child's reminder, stays.
 */
export async function eraseWork(sql: Sql, site: string, person: Person): Promise<void> {
  const { call_ids, customer_id } = person;
  await sql.run`delete from tool_results where site = ${site} and call_id = any(${call_ids})`;
  await forgetReplies(sql, site);
  await forgetScratch(sql, site);
  await sql.run`
    delete from outbox
    where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}))`;
  await sql.run`
    delete from jobs
    where site = ${site} and (customer_id = ${customer_id} or customer_id is null and call_id = any(${call_ids}))`;
}
