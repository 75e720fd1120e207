import { isDeepStrictEqual } from 'node:util';
import type { Customer } from './customer.ts';

const FIELDS = [
  'name',
  'company',
  'phones',
  'unverified_phones',
  'mobile',
  'extensions',
  'email',
  'email_spoken',
  'other_emails',
  'addresses',
  'notes',
  'trusted',
] as const satisfies (keyof Customer)[];
type Field = (typeof FIELDS)[number];

/** What an undo must put back together: a number or an email must not come back more trusted than it was. */
const GOES_WITH: Partial<Record<Field, Field>> = { unverified_phones: 'phones', email_spoken: 'email' };

export interface Difference {
  before: Partial<Customer>;
  after: Partial<Customer>;
}

/** The fields that differ, or nothing if none do. */
export function differenceOf(before: Customer, after: Customer): Difference | undefined {
  const differs = (field?: Field): boolean => !!field && !isDeepStrictEqual(before[field], after[field]);
  const fields = FIELDS.filter((field) => differs(field) || differs(GOES_WITH[field]));
  const pick = (from: Customer): Partial<Customer> => Object.fromEntries(fields.map((field) => [field, from[field]]));
  return fields.length > 0 ? { before: pick(before), after: pick(after) } : undefined;
}

/** An undo must lose nothing that was changed later. */
export function canUndo(customer: Customer, { kind, after }: Difference & { kind: string }): boolean {
  return kind === 'changed' && !differenceOf(customer, { ...customer, ...after });
}
