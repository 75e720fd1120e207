import { z } from 'zod';
import { call } from './call.ts';
import { instant, nothing, text } from './fields.ts';
import { defineErase, defineExport, person } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export * from './identity-api.ts';

export const clientLookup = defineTool('identity', 'client_lookup', {
  line: 'reception',
  summary: 'Find an existing customer. Not needed once the caller is identified.',
  args: z.object({
    email: text(320).optional().describe('As the caller said it'),
    last_four: text(80).optional().describe('The last four digits of the phone number on file'),
    name: text(200).optional(),
    phone_number: text(200).optional(),
  }),
  result: z.object({ status: z.enum(['identified', 'verify', 'unknown']), name: z.string().optional() }),
});

export const createClient = defineTool('identity', 'create_client', {
  line: 'reception',
  writes: true,
  summary: 'Add the caller as a new customer, before their first booking.',
  args: z.object({
    full_name: text(200),
    email: text(320).optional().describe('As the caller said it'),
    phone_number: text(200).optional().describe('Only if the caller gave one'),
  }),
  result: z.object({ status: z.enum(['created', 'identified']), name: z.string().optional() }),
});

export const updateClient = defineTool('identity', 'update_client', {
  line: 'reception',
  writes: true,
  summary: "Correct the identified caller's name or email.",
  args: z.object({ full_name: text(200).optional(), email: text(320).optional() }),
  result: z.object({ status: z.enum(['updated', 'unidentified']) }),
});

/** A customer as other services see them. `phone` is the best number to reach them on. */
export const contact = z.object({
  id: z.string(),
  name: z.string(),
  phone: z.string().nullable(),
  email: z.string().nullable(),
  addresses: z.array(z.string()),
});
export type Contact = z.infer<typeof contact>;

export const whoIsCalling = defineRpc('identity', 'who_is_calling', {
  summary: 'The customer on a live call: the one already bound to it, else the one whom caller id identifies.',
  callers: ['calendar', 'crm'],
  request: z.object({ call }),
  reply: z.object({ customer: contact.nullable(), blocked: z.boolean() }),
});

export const whoCalled = defineRpc('identity', 'who_called', {
  summary: 'For work after a call: whose it was, and whether they have been erased since. It binds nothing.',
  callers: ['notifier', 'approval', 'recording', 'crm', 'outreach', 'compliance'],
  request: z.object({ call, at: instant.optional().describe('When the call began') }),
  reply: z.object({ customer_id: z.string().nullable(), erased: z.boolean() }),
});
export type PastCaller = z.infer<typeof whoCalled.reply>;

export const MOST_PEOPLE_A_REQUEST = 1000;

export const getContacts = defineRpc('identity', 'contacts', {
  summary: 'Customers by id. An erased or unknown id is left out.',
  callers: ['notifier', 'approval', 'calendar', 'crm', 'outreach'],
  request: z.object({ ids: z.array(z.string()).max(MOST_PEOPLE_A_REQUEST) }),
  reply: z.object({ contacts: z.array(contact) }),
});

export const rememberAddress = defineRpc('identity', 'remember_address', {
  summary: "Put an address on a customer's file, unless it is there.",
  callers: ['calendar'],
  request: z.object({ customer_id: z.string(), address: z.string() }),
  reply: nothing,
});

export const matchCustomers = defineRpc('identity', 'match_customers', {
  summary: 'For each entry, the id of the one customer it describes, else null. `create` adds those who are new.',
  callers: ['calendar'],
  timeoutMs: 30_000,
  request: z.object({
    people: z
      .array(z.object({ name: z.string().optional(), phone: z.string().optional(), email: z.string().optional() }))
      .max(MOST_PEOPLE_A_REQUEST),
    create: z.boolean(),
  }),
  reply: z.object({ ids: z.array(z.string().nullable()) }),
});

export const describePerson = defineRpc('identity', 'describe_person', {
  summary: 'The numbers and calls that identity knows for a customer, or for a number. Fails for an unknown customer.',
  callers: ['compliance'],
  request: z.object({ customer_id: z.string().optional(), phone: z.string().optional() }),
  reply: z.object({ person, erased: z.boolean() }),
});

export const writeTombstones = defineRpc('identity', 'write_tombstones', {
  summary: "Mark a person's calls and numbers as erased, so that late work cannot bring them back.",
  callers: ['compliance'],
  request: person,
  reply: nothing,
});

export const erasePerson = defineErase('identity');
export const exportPerson = defineExport('identity');
