import { writtenPhone } from '#libs/config/written-phone.ts';
import { findCalls } from '#libs/contracts/crm.ts';
import { findVisits } from '#libs/contracts/door.ts';
import { describePerson } from '#libs/contracts/identity.ts';
import { defineErase, defineExport, type Person, type Sought } from '#libs/contracts/person.ts';
import { hasDatabase, SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import type { Context } from '#libs/service/context.ts';
import { leftCalls } from './sql/erasures.ts';

/** How the owner names someone: by one of these. */
export interface Someone {
  id?: string;
  phone?: string;
  visitor_name?: string;
}

// The settings hold the business's own details, and no caller's.
const NOT_ASKED = ['settings', 'compliance'];

/** Every other service with a database, so that a new one cannot be forgotten. */
export const HOLDERS = SERVICE_NAMES.filter((name) => hasDatabase(name) && !NOT_ASKED.includes(name)).map((name) => ({
  name,
  erase: defineErase(name),
  export: defineExport(name),
}));

export async function identify(context: Context, someone: Someone): Promise<Sought & { erased: boolean }> {
  const { id, phone, visitor_name } = someone;
  if (visitor_name)
    return { person: { visitor_name, call_ids: [], phones: [] }, clues: { numbers: [] }, erased: false };
  const who = phone ? { phone: writtenPhone(context.site, phone) } : { customer_id: id };
  const { person, ...found } = await context.ask(describePerson, who);
  const left_call_ids = person.customer_id ? await leftCalls(context.sql, context.site.id) : [];
  return { ...found, person: { ...person, left_call_ids } };
}

export function withMore(person: Person, more: Partial<Person>): Person {
  const union = (key: 'call_ids' | 'unsure_call_ids' | 'merged_ids'): string[] => [
    ...new Set([...(person[key] ?? []), ...(more[key] ?? [])]),
  ];
  return {
    ...person,
    call_ids: union('call_ids'),
    unsure_call_ids: union('unsure_call_ids'),
    merged_ids: union('merged_ids'),
  };
}

/** Adds the calls that crm and the door know to be theirs. Their `name` shows which were left by someone else. */
export async function gatherCalls(context: Context, person: Person, name?: string): Promise<Person> {
  const known = person.visitor_name ? person : withMore(person, await context.ask(findCalls, { ...person, name }));
  // A customer may have come in at the door on an appointment.
  return person.visitor_name || context.site.door ? withMore(known, await context.ask(findVisits, known)) : known;
}
