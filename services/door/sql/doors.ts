import type { PassKind } from '#libs/contracts/door.ts';
import type { Sql } from '#libs/db/sql.ts';

/** What holds for a site's door at one moment. */
export interface DoorRow {
  enabled: boolean;
  switched_by: string | null;
  version: number;
  watched: boolean;
  approver_hours: (Record<string, string> | null)[];
  /** The kind of each miss in the last hour. */
  missed: PassKind[];
}

export function readDoor(sql: Sql, site: string, now: Date): Promise<DoorRow> {
  return sql.one<DoorRow>`
    select coalesce(enabled, true) as enabled, switched_by, coalesce(version, 0) as version,
           coalesce(watched_until > ${now}, false) as watched, coalesce(approver_hours, '[]') as approver_hours, missed
    from (select coalesce(array_agg(kind), '{}') as missed from visits, unnest(missed_kinds) as kind
          where site = ${site} and missed_at > ${now}::timestamptz - interval '1 hour') as recent
    left join doors on site = ${site}`;
}

export async function setEnabled(sql: Sql, site: string, enabled: boolean, by: string | undefined): Promise<void> {
  await sql.run`
    insert into doors (site, enabled, switched_by) values (${site}, ${enabled}, ${by})
    on conflict (site) do update set enabled = excluded.enabled, switched_by = excluded.switched_by`;
}

export async function setWatched(sql: Sql, site: string, until: Date): Promise<void> {
  await sql.run`
    insert into doors (site, watched_until) values (${site}, ${until})
    on conflict (site) do update set watched_until = excluded.watched_until`;
}

export async function setApproverHours(sql: Sql, site: string, hours: DoorRow['approver_hours']): Promise<void> {
  await sql.run`
    insert into doors (site, approver_hours) values (${site}, ${JSON.stringify(hours)})
    on conflict (site) do update set approver_hours = excluded.approver_hours`;
}

/** The row stays locked until the commit, so versions become visible in order. */
export async function nextVersion(sql: Sql, site: string): Promise<number> {
  const { version } = await sql.one<{ version: number }>`
    insert into doors (site, version) values (${site}, 1)
    on conflict (site) do update set version = doors.version + 1 returning version`;
  return version;
}
