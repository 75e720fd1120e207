import { z } from 'zod';
import { call } from './call.ts';
import { flag, instant, nothing, text } from './fields.ts';
import { writtenPerson } from './import.ts';
import { clues, defineErase, defineExport, person } from './person.ts';
import { defineRpc, defineTool } from './requests.ts';

export {
  declineRequest,
  getRequest,
  grantRequest,
  listRequests,
  raiseRequest,
  reopenRequest,
  requestsBefore,
} from './change-requests.ts';
export { checkCode, issueCode } from './codes.ts';
export * from './identity-api.ts';

const name = text(200).optional();
const email = text(320).optional();

export const clientLookup = defineTool('identity', 'client_lookup', {
  line: 'reception',
  speaks: true,
  summary: 'Identify the caller, or switch person.',
  args: z.object({
    name,
    email,
    last_four: text(80).optional(),
    phone_number: text(200).optional(),
    new_person: flag.optional(),
  }),
  result: z.object({ status: z.enum(['identified', 'verify', 'unknown', 'ambiguous']), name: z.string().optional() }),
});

export const createClient = defineTool('identity', 'create_client', {
  line: 'reception',
  writes: true,
  speaks: true,
  summary: 'Put the caller on file.',
  args: z.object({ full_name: text(200), email, phone_number: text(200).optional(), new_person: flag.optional() }),
  result: z.object({ status: z.enum(['created', 'identified', 'ambiguous', 'limit']), name: z.string().optional() }),
});

export const updateClient = defineTool('identity', 'update_client', {
  line: 'reception',
  writes: true,
  speaks: true,
  summary: "Correct the caller's name or email, or a name just booked.",
  args: z.object({ full_name: name, email }),
  result: z.object({ status: z.enum(['updated', 'requested', 'unidentified']), name: z.string().optional() }),
});

/** A customer as other services see them. `phone` is the best number to reach them on. */
export const contact = z.object({
  id: z.string(),
  name: z.string(),
  company: z.string().nullable(),
  phone: z.string().nullable(),
  phones: z.array(z.string()),
  email: z.string().nullable(),
  addresses: z.array(z.string()),
  /** What they last spoke on a call. */
  language: z.string().nullable(),
  /** The numbers that came only from a caller's mouth, and whether `email` did. They may be anybody's. */
  unverified_phones: z.array(z.string()),
  email_spoken: z.boolean(),
});
export type Contact = z.infer<typeof contact>;

export const whoIsCalling = defineRpc('identity', 'who_is_calling', {
  summary: 'The customer who is speaking on a live call, for the prompt and for records such as callbacks.',
  callers: ['calendar', 'crm', 'compliance'],
  request: z.object({
    call,
    name: z.string().optional().describe("As the caller gave it. One that is not the number's holder's gives nobody"),
  }),
  reply: z.object({
    /** Nobody, on a number that may have changed hands. */
    customer: contact.nullable(),
    /** The prompt may hold nothing of the customer but their language: the site wants a code first. */
    discreet: z.boolean(),
    blocked: z.boolean(),
  }),
});

const acting = z.object({
  /** Whom the tool acts for. */
  person: contact,
  /** The customer who is speaking, who may be booking for another. */
  caller_id: z.string(),
  /**
   * The caller and those whom they have named: their appointments, and those that they booked, may be told and
   * changed. It is empty while a code is wanted.
   */
  customer_ids: z.array(z.string()),
  /** The person was on file before this call. */
  known: z.boolean(),
  /** What a day's ceilings count by: caller id, else the person's number, else their email. */
  reach: z.string().nullable(),
  /** The owner has exempted the caller from ceilings. */
  trusted: z.boolean(),
  /** The caller gave a code on this call. */
  verified: z.boolean(),
  /** The number has other holders, whom the caller could name. */
  shared: z.boolean(),
});
export type Acting = z.infer<typeof acting>;

/** A whole tool result, which asks the caller for what is missing. */
const turnedBack = z.object({
  status: z.enum(['unidentified', 'ambiguous', 'limit']),
  say: z.string(),
  instruction: z.string(),
});
export type TurnedBack = z.infer<typeof turnedBack>;
export type Acted = Acting | TurnedBack;

export const actFor = defineRpc('identity', 'act_for', {
  summary: 'Whom a calendar tool acts for. It writes only when the call names someone for the first time.',
  callers: ['calendar', 'crm', 'compliance'],
  request: z.object({
    call,
    language: z.string(),
    /** `book` adds a person whom no holder fits, and needs a way to reach them. `manage` may need a code. */
    to: z.enum(['book', 'manage']),
    name: z.string().optional(),
    new_person: z.boolean().optional(),
    phone_number: z.string().optional(),
  }),
  reply: z.union([acting, turnedBack]),
});

export const callLanguage = defineRpc('identity', 'call_language', {
  summary: "Keep the language of a call and of its customer. With none given: the call's last, else the customer's.",
  callers: ['gateway'],
  timeoutMs: 700,
  request: z.object({ call, language: z.string().optional() }),
  reply: z.object({ language: z.string().nullable() }),
});

export const whoCalled = defineRpc('identity', 'who_called', {
  summary: 'For work after calls: whose each was, and whether they have been erased since. It binds nothing.',
  callers: ['gateway', 'notifier', 'console', 'approval', 'recording', 'crm', 'outreach', 'compliance'],
  request: z.object({ call, at: instant.optional().describe('When the call began') }).array(),
  reply: z
    .object({ customer_id: z.string().nullable(), erased: z.boolean(), code_sent: z.boolean().optional() })
    .array(),
});
export type PastCaller = z.infer<typeof whoCalled.reply.element>;

export const MOST_PEOPLE_A_REQUEST = 1000;

export const getContacts = defineRpc('identity', 'contacts', {
  summary: 'Customers by id. An erased or unknown id is left out.',
  callers: ['door', 'notifier', 'console', 'approval', 'calendar', 'crm', 'outreach'],
  request: z.object({ ids: z.array(z.string()).max(MOST_PEOPLE_A_REQUEST) }),
  reply: z.object({ contacts: z.array(contact) }),
});

export const keptId = defineRpc('identity', 'kept_id', {
  summary: 'The customer that an id leads to: the one that it was merged into, or else itself.',
  callers: ['door', 'approval', 'calendar', 'crm', 'outreach'],
  request: z.object({ id: z.string() }),
  reply: z.object({ id: z.string() }),
});

export const rememberAddress = defineRpc('identity', 'remember_address', {
  summary: "Put an address on a customer's file, unless it is there.",
  callers: ['calendar'],
  request: z.object({ customer_id: z.string(), address: z.string(), instead_of: z.string().optional() }),
  reply: nothing,
});

export const matchCustomers = defineRpc('identity', 'match_customers', {
  summary: 'For each entry, the one customer whom it describes, else null. `create` adds new people and new details.',
  callers: ['calendar'],
  timeoutMs: 30_000,
  request: z.object({
    people: z.array(writtenPerson).max(MOST_PEOPLE_A_REQUEST),
    create: z.boolean(),
    draft: z.string().optional().describe('The id of a dry run, whose changes are only drafted'),
  }),
  reply: z.object({
    matches: z.array(
      z.object({ id: z.string(), name: z.string(), is_new: z.boolean(), notes: z.array(z.string()) }).nullable(),
    ),
  }),
});

export const discardDrafts = defineRpc('identity', 'discard_drafts', {
  summary: "Forget the customers that a dry run's `match_customers` drafted.",
  callers: ['calendar'],
  request: z.object({ draft: z.string() }),
  reply: nothing,
});

export const describePerson = defineRpc('identity', 'describe_person', {
  summary: 'The numbers and calls that identity knows for a customer, or for a number. Fails for an unknown customer.',
  callers: ['compliance'],
  request: z.object({ customer_id: z.string().optional(), phone: z.string().optional() }),
  reply: z.object({ person, clues, erased: z.boolean() }),
});

export const writeTombstones = defineRpc('identity', 'write_tombstones', {
  summary: "Mark a person's calls and numbers as erased, so that late work cannot bring them back.",
  callers: ['compliance'],
  request: person,
  reply: nothing,
});

export const erasePerson = defineErase('identity');
export const exportPerson = defineExport('identity');
