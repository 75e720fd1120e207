import { withClient } from '#libs/db/with-client.ts';

// Merely serving a site writes some rows, such as the door's word. These are made by callers and owners.
const IN_USE = `
  select site from identity.customers union select site from calendar.appointments
  union select site from compliance.consents union select site from door.passes where word_day is null`;

export async function sitesWithData(adminUrl: string): Promise<string[]> {
  return (await withClient(adminUrl, (admin) => admin.query(IN_USE))).rows.map(({ site }) => site);
}

export function describeLeftBehind(id: string): string {
  return `Foyer holds data for the site ${id}, which is not served. If its folder was renamed or removed, run "foyer site rename ${id} <new id>" or "foyer site delete ${id}".`;
}
