import { type Contact, getContacts } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';

/** Nothing is given for a customer who has been erased. */
export async function contactOf(context: Context, id: string | null | undefined): Promise<Contact | undefined> {
  return id ? (await context.ask(getContacts, { ids: [id] })).contacts[0] : undefined;
}
