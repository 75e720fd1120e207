import type pg from 'pg';
import { type ErasureNote, hashOf, type Note } from '#libs/backups/ledger.ts';
import { type Person, person } from '#libs/contracts/person.ts';
import { tablesWithSite } from '#libs/db/site-tables.ts';
import { withClient } from '#libs/db/with-client.ts';
import { erasureJob } from '#services/compliance/erasure/job.ts';

/** The erasures among the notes, each under the id that its site had when the backup was taken. */
function erasuresAsOf(takenAt: string, notes: Note[]): ErasureNote[] {
  const formerIds = new Map<string, string>();
  return notes
    .toSorted((a, b) => a.at.localeCompare(b.at))
    .flatMap((note) => {
      if (!('was' in note)) return { ...note, site: formerIds.get(note.site) ?? note.site };
      if (note.at > takenAt) formerIds.set(note.site, formerIds.get(note.was) ?? note.was);
      return [];
    });
}

/** Every phone number in a site's rows, and every short text in the door's, any of which may be a visitor's name. */
async function numbersAndNames(admin: pg.Client, site: string): Promise<string[]> {
  const selects = (await tablesWithSite(admin)).flatMap(({ schema, name }) => [
    `select (regexp_matches(t::text, '\\+\\d{7,15}', 'g'))[1] as text from ${name} t where site = $1`,
    ...(schema === 'door'
      ? [
          `select cell.value from ${name} t, jsonb_each_text(to_jsonb(t)) cell where site = $1 and length(cell.value) <= 200`,
        ]
      : []),
  ]);
  return (await admin.query(selects.join(' union '), [site])).rows.map(({ text }) => text);
}

function personIn(known: string[], note: ErasureNote): Person {
  const { salt, phone_hashes, name_hash } = note;
  const phones = known.filter((text) => /^\+\d+$/.test(text) && phone_hashes.includes(hashOf(salt, text)));
  const visitor_name = name_hash && known.find((text) => hashOf(salt, text) === name_hash);
  return person.parse({ ...note, phones, visitor_name });
}

/** Has a restored installation begin, as it starts, each erasure that it does not know of. Gives their number. */
export function queueErasures(databaseUrl: string, takenAt: string, notes: Note[]): Promise<number> {
  return withClient(databaseUrl, async (admin) => {
    const { rows } = await admin.query('select id from compliance.erasures');
    const done = new Set(rows.map(({ id }) => id));
    // An erasure that was tried twice has two notes, and the later knows more.
    const missed = new Map(
      erasuresAsOf(takenAt, notes)
        .filter(({ id }) => !done.has(id))
        .map((note) => [note.id, note]),
    );
    const known = new Map<string, string[]>();
    for (const note of missed.values()) {
      const { site, id, at } = note;
      known.set(site, known.get(site) ?? (await numbersAndNames(admin, site)));
      const erased = personIn(known.get(site) ?? [], note);
      await admin.query(
        `insert into compliance.erasures (site, id, status, customer_id, person, requested_by, requested_at)
         values ($1, $2, 'running', $3, $4, 'restore', $5)`,
        [site, id, erased.customer_id, erased, at],
      );
      await admin.query(
        "insert into compliance.jobs (site, kind, key, payload, due_at) values ($1, $2, $3, $4, 'epoch')",
        [site, erasureJob.name, id, { id }],
      );
    }
    return missed.size;
  });
}
