import { writtenPhone } from '#libs/config/written-phone.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import type { Clues, Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { liftBlocks } from './blocked-numbers.ts';
import { showChange } from './history.ts';
import { showRequest } from './requests.ts';
import { findBlockedNumbers } from './sql/blocked-numbers.ts';
import { deleteCustomer, findByContactNumber, findHolders, loadCustomers } from './sql/customers.ts';
import { changesBefore } from './sql/history.ts';
import { findRequests } from './sql/requests.ts';
import { deleteCalls, findClues, findPerson, hasTombstone, insertTombstones } from './sql/tombstones.ts';

interface Described {
  person: Person;
  clues: Clues;
  erased: boolean;
}

async function describeCustomer({ sql, site }: Context, id: string): Promise<Described> {
  const person = await findPerson(sql, site.id, id);
  if (person) return { person, clues: await findClues(sql, site.id, person.customer_id as string), erased: false };
  if (!(await hasTombstone(sql, site.id, { id }))) throw new Failure('not_found', 'There is no such customer.');
  return { person: { customer_id: id, call_ids: [], phones: [] }, clues: { numbers: [] }, erased: true };
}

async function describeNumber(context: Context, phone: string): Promise<Described> {
  const { sql, site } = context;
  const [id, ...others] = (await findHolders(sql, site.id, [phone], 10)).flatMap(({ ids }) => ids);
  if (others.length > 0)
    throw new Failure('conflict', `Several customers share that number. Name one: ${[id, ...others].join(', ')}.`);
  if (id) return describeCustomer(context, id);
  // A number that was only spoken proves nothing about whose it is, so the owner decides.
  const onFile = await findByContactNumber(sql, site.id, phone);
  if (onFile.length > 0) {
    const fix = 'Name the customer, or take the number off their file first.';
    throw new Failure('conflict', `That number is on the file of ${onFile.join(', ')}. ${fix}`);
  }
  return {
    person: { call_ids: [], phones: [phone] },
    clues: { numbers: [{ phone, link: 'their_number' }] },
    erased: await hasTombstone(sql, site.id, { phone }),
  };
}

export function describe(context: Context, who: { customer_id?: string; phone?: string }): Promise<Described> {
  if (who.customer_id) return describeCustomer(context, storable(who.customer_id));
  if (who.phone) return describeNumber(context, writtenPhone(context.site, who.phone));
  throw new Failure('invalid', 'Name a customer or a phone number.');
}

export async function writeTombstones(context: Context, person: Person): Promise<void> {
  await context.transaction(({ sql }) => insertTombstones(sql, context.site.id, person, context.now));
}

export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await eraseWork(sql, site, person);
    await deleteCalls(sql, site, person.call_ids);
    const blocked_numbers = await liftBlocks(transaction, site, person.phones);
    return { customers: await deleteCustomer(sql, site, person.customer_id), blocked_numbers };
  });
}

export async function exportPerson({ sql, site }: Context, person: Person): Promise<Record<string, unknown[]>> {
  const customers = await loadCustomers(sql, site.id, person.customer_id ? [person.customer_id] : []);
  const [customer] = customers;
  const changes = customer && (await changesBefore(sql, site.id, customer.id, Number.MAX_SAFE_INTEGER, null));
  const requests = customer && (await findRequests(sql, site.id, { customer_id: customer.id }));
  return {
    customers,
    customer_history: customer && changes ? changes.map((row) => showChange(customer, row)) : [],
    requests: requests?.map(showRequest) ?? [],
    blocked_numbers: await findBlockedNumbers(sql, site.id, person.phones),
  };
}
