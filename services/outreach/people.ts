import { type Contact, getContacts } from '#libs/contracts/identity.ts';
import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { deletePerson } from './sql/all-tables.ts';

/** Nothing is given for a customer who has been erased. */
export async function contactOf(context: Context, id: string | null | undefined): Promise<Contact | undefined> {
  return id ? (await context.ask(getContacts, { ids: [id] })).contacts[0] : undefined;
}

export function erase(context: Context, person: Person): Promise<Record<string, number>> {
  return context.transaction(async ({ sql }) => {
    await eraseWork(sql, context.site.id, person);
    return deletePerson(sql, context.site.id, person);
  });
}
