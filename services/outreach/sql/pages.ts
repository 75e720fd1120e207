import type { About } from '#libs/contracts/facts.ts';
import type { Sql } from '#libs/db/sql.ts';

interface Pager {
  /** Their caller id, else the number that they gave. */
  caller: string;
  has_caller_id: boolean;
}

interface PageRow extends Pager, About {
  notice: string;
  urgent: boolean;
  texted: boolean;
  raised_at: Date;
}

export function pagerOfCall(sql: Sql, site: string, callId: string | undefined): Promise<Pager | undefined> {
  return sql.first`select caller, has_caller_id from pages where site = ${site} and call_id = ${callId} limit 1`;
}

/** The other pages within an hour of this one that were texted and are as urgent. */
export function pagesAround(
  sql: Sql,
  site: string,
  { notice, urgent, raised_at }: Omit<PageRow, 'texted'>,
): Promise<Pager[]> {
  return sql.rows`
    select caller, has_caller_id from pages
    where site = ${site} and notice <> ${notice} and texted and urgent = ${urgent}
      and raised_at between ${raised_at}::timestamptz - interval '1 hour' and ${raised_at}::timestamptz + interval '1 hour'`;
}

export async function addPage(sql: Sql, site: string, page: PageRow): Promise<void> {
  const { notice, caller, has_caller_id, urgent, texted, call_id, customer_id, raised_at } = page;
  await sql.run`
    insert into pages (site, notice, caller, has_caller_id, urgent, texted, call_id, customer_id, raised_at)
    values (${site}, ${notice}, ${caller}, ${has_caller_id}, ${urgent}, ${texted}, ${call_id}, ${customer_id}, ${raised_at})
    on conflict do nothing`;
}
