import { z } from 'zod';
import { byId, flag, nothing, pageOf, paging, text } from './fields.ts';
import { defineImportProgress, defineImportReport, IMPORT_TIMEOUT_MS, importRequest, importSummary } from './import.ts';
import { defineApi, rawReply } from './requests.ts';

export const MAX_PHONES = 10;
export const MAX_OTHER_EMAILS = 10;
export const MAX_NOTES = 10_000;
export const MAX_ADDRESSES = 10_000;

/** A customer as the owner sees them. */
export const customer = z.object({
  id: z.string(),
  name: z.string(),
  company: z.string().nullable(),
  phone: z.string().nullable().describe('The first of `phones`'),
  phones: z.array(z.string()),
  unverified_phones: z.array(z.string()).describe('Those of `phones` that were only spoken, and identify nobody'),
  mobile: z.string().nullable().describe('The one of `phones` that takes texts'),
  extensions: z.record(z.string(), z.string()).describe('By number'),
  email: z.string().nullable(),
  email_verified: z.boolean().describe('False when another customer had the email first'),
  email_spoken: z.boolean().describe('A caller gave it, so no code is sent to it until you vouch for it'),
  other_emails: z.array(z.string()).describe('They identify nobody'),
  addresses: z.array(z.string()),
  notes: z.string().nullable().describe('For your team. The assistant never sees them'),
  language: z.string().nullable().describe('What they last spoke on a call'),
  trusted: z.boolean().describe('Exempt from the ceilings on bookings and changes'),
  revision: z.number(),
  source: z.enum(['call', 'owner', 'import']),
  created_at: z.string(),
});
export type CustomerView = z.infer<typeof customer>;

const customerPage = customer.extend({
  shares_with: z
    .array(z.object({ id: z.string(), name: z.string(), phone: z.string() }))
    .describe('Others who hold one of their numbers. A call from it can act for any of them'),
});
export type CustomerPage = z.infer<typeof customerPage>;

/** A form sends an empty string for a field that was left blank. */
function clearable(maxLength: number): z.ZodType<string | null | undefined, unknown> {
  return z.preprocess((value) => (value === '' ? null : value), text(maxLength).nullish()).optional();
}

const id = text(100);
const details = {
  phone: clearable(100).describe('Short for `phones` with one number'),
  phones: z.array(text(100)).max(MAX_PHONES).optional(),
  mobile: clearable(100).describe('It is added to `phones` if it is not there'),
  extensions: z.record(z.string().max(100), text(20)).optional().describe('Or write a number as 727-555-0101 x12'),
  email: clearable(320),
  other_emails: z.array(text(320)).max(MAX_OTHER_EMAILS).optional(),
  company: clearable(200),
  notes: clearable(MAX_NOTES),
  trusted: flag.optional(),
  address: clearable(500).describe('Short for `addresses` with one address'),
  addresses: z.array(text(500)).max(MAX_ADDRESSES).optional(),
};

export const listCustomers = defineApi('identity', 'list_customers', {
  method: 'GET',
  path: 'customers',
  callers: ['crm'],
  summary: 'Customers, newest first. `q` finds parts of a name, company, number, email, address or note.',
  request: z.object({ ...paging, q: z.string().max(200).optional() }),
  reply: pageOf(customer),
});

export const addCustomer = defineApi('identity', 'add_customer', {
  method: 'POST',
  path: 'customers',
  summary: 'Add a customer. Their numbers identify them from the next call on.',
  request: z.object({ name: text(200), ...details }),
  reply: customerPage,
});

export const getCustomer = defineApi('identity', 'get_customer', {
  method: 'GET',
  path: 'customers/:id',
  summary: 'One customer. The id of a merged duplicate gives the customer that it became part of.',
  request: byId,
  reply: customerPage,
});

const customerChanges = byId.extend({
  name: text(200).optional(),
  ...details,
  verify_phones: z.array(text(100)).max(MAX_PHONES).optional().describe('Spoken numbers that you vouch for'),
  verify_email: flag.optional().describe('Vouch for a spoken email'),
  revision: z.number().optional().describe('The one that you read. If there is a later one, the answer is 409'),
});
export type CustomerChanges = Omit<z.infer<typeof customerChanges>, 'id'>;

export const editCustomer = defineApi('identity', 'edit_customer', {
  method: 'PATCH',
  path: 'customers/:id',
  summary: 'Replace the fields that are sent. It also lifts a lock on the email check.',
  request: customerChanges,
  reply: customerPage,
});

const customerChange = z.object({
  id: z.string(),
  kind: z.enum(['added', 'changed', 'merged', 'undone']),
  before: customer.partial().describe('The fields that changed'),
  after: customer.partial(),
  by: z.string().nullable().describe('The user who made it'),
  vapi_call_id: z.string().nullable().describe('The call that made it'),
  at: z.string(),
  can_undo: z.boolean(),
});
export type CustomerChange = z.infer<typeof customerChange>;

export const listCustomerChanges = defineApi('identity', 'list_customer_changes', {
  method: 'GET',
  path: 'customers/:id/history',
  summary: "Who changed what in a customer's details, newest first.",
  request: byId.extend(paging),
  reply: pageOf(customerChange),
});

export const undoCustomerChange = defineApi('identity', 'undo_customer_change', {
  method: 'POST',
  path: 'customers/:id/history/:change/undo',
  summary: 'Put back what a change replaced, unless those details have changed again.',
  request: byId.extend({ change: z.coerce.number().int().min(1).max(1e15) }),
  reply: customer,
});

export const mergeCustomer = defineApi('identity', 'merge_customer', {
  method: 'POST',
  path: 'customers/:id/merge',
  summary: 'Make this customer part of the one named by `into`, with their numbers, addresses, calls and appointments.',
  request: byId.extend({ into: id }),
  reply: customer,
});

export const listDuplicates = defineApi('identity', 'list_duplicates', {
  method: 'GET',
  path: 'customers/duplicates',
  summary: 'Pairs that may be one person, newest first. `customer` is the newer of the two.',
  request: z.object(paging),
  reply: pageOf(z.object({ id: z.string(), reason: z.enum(['email', 'phone', 'name']), customer, other: customer })),
});

export const dismissDuplicate = defineApi('identity', 'dismiss_duplicate', {
  method: 'DELETE',
  path: 'customers/duplicates/:id',
  summary: 'Say that a pair are two people.',
  request: byId,
  reply: nothing,
});

export const importCustomers = defineApi('identity', 'import_customers', {
  method: 'POST',
  path: 'customers/import',
  upload: true,
  timeoutMs: IMPORT_TIMEOUT_MS,
  summary: 'Add customers from an .xlsx or CSV file. Importing it again changes nothing.',
  request: importRequest,
  reply: importSummary,
});
export const importProgress = defineImportProgress('identity', 'customers');
export const importReport = defineImportReport('identity', 'customers');

export const downloadCustomers = defineApi('identity', 'download_customers', {
  method: 'GET',
  path: 'customers.csv',
  ownersOnly: true,
  summary: 'Every customer, as a CSV file that the import reads.',
  request: nothing,
  reply: rawReply,
});

const blockedNumber = z.object({ phone: z.string(), note: z.string().nullable(), created_at: z.string() });
export type BlockedNumber = z.infer<typeof blockedNumber>;

export const listBlockedNumbers = defineApi('identity', 'list_blocked_numbers', {
  method: 'GET',
  path: 'blocked-numbers',
  summary: 'The numbers that the receptionist turns away.',
  callers: ['crm'],
  request: z.object({ ...paging, phone: text(100).optional().describe('Only this number') }),
  reply: pageOf(blockedNumber),
});

export const blockNumber = defineApi('identity', 'block_number', {
  method: 'POST',
  path: 'blocked-numbers',
  summary: 'Turn a number away from now on.',
  request: z.object({ phone: text(100), note: clearable(500) }),
  reply: blockedNumber,
});

export const unblockNumber = defineApi('identity', 'unblock_number', {
  method: 'DELETE',
  path: 'blocked-numbers/:phone',
  summary: 'Answer a number again.',
  request: z.object({ phone: text(100) }),
  reply: nothing,
});
