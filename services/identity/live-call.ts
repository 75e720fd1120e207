import type { Call } from '#libs/contracts/call.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { storeCustomer } from './history.ts';
import { type CallState, isStale, type Member, memberOf, speakerOf } from './rules/caller.ts';
import { type Customer, callerIds, type Details, newCustomer, withDetails, withEmail } from './rules/customer.ts';
import {
  bindCall,
  type CallKey,
  disownCall,
  loadCalls,
  markAdded,
  markSeen,
  notePeople,
  type OnFile,
} from './sql/calls.ts';
import { lockCustomers } from './sql/customers.ts';
import { adoptCallLanguage } from './sql/languages.ts';

// Above the largest family, and low enough that nobody can fill the customer list from one call or number.
const MOST_ADDED_A_CALL = 10;
const MOST_HOLDERS = 30;
// When a number last called is kept to the week, so that most calls write nothing.
const SEEN_WITHIN_MS = 7 * DAY_MS;

function loadAll({ sql, site }: Context, calls: CallKey[]): Promise<OnFile[]> {
  return loadCalls(sql, site.id, calls);
}

async function loadState(
  { site, now }: Context,
  call: Call,
  load: (key: CallKey) => Promise<OnFile>,
): Promise<CallState> {
  const number = callerNumber(site, call);
  const began = call.created_at ? Date.parse(call.created_at) : now.getTime();
  return { number, began, ...(await load({ id: call.id, phone: number })) };
}

/** One statement, as it is on the path of every booking tool. */
export async function readCallState(context: Context, call: Call): Promise<CallState> {
  const { site, now } = context;
  const state = await loadState(context, call, (key) => context.together(loadAll, key));
  const isDue = ({ holding }: Member): boolean =>
    !!holding && !isStale(holding, state.began) && now.getTime() - holding.seen_at > SEEN_WITHIN_MS;
  if (state.number && state.members.some(isDue)) await markSeen(context.sql, site.id, state.number, state.began, now);
  return state;
}

/** A call that is locked until its transaction ends, and the ways in which it learns who is on it. */
export class LiveCall {
  readonly state: CallState;
  readonly #context: Context;
  readonly #sql: Sql;
  readonly #id: string;

  private constructor(context: Context, sql: Sql, id: string, state: CallState) {
    this.#context = context;
    this.#sql = sql;
    this.#id = id;
    this.state = state;
  }

  /** Two tools at once must not make two customers of one name, and nor must two calls from one number. */
  static async lock(context: Context, sql: Sql, call: Call): Promise<LiveCall> {
    const { site } = context;
    const number = callerNumber(site, call);
    const locking = Promise.all([
      sql.lock(`call ${site.id} ${call.id}`),
      number && sql.lock(`number ${site.id} ${number}`),
    ]);
    const load = async (key: CallKey): Promise<OnFile> => (await loadCalls(sql, site.id, [key]))[0] as OnFile;
    return new LiveCall(context, sql, call.id, await readUnderLock(locking, () => loadState(context, call, load)));
  }

  get isFull(): boolean {
    const { members } = this.state;
    return members.length >= MOST_HOLDERS || members.filter(({ created }) => created).length >= MOST_ADDED_A_CALL;
  }

  /** Makes a customer on the caller's number. With no caller id, they share the speaker's spoken number. */
  async add(name: string, heard: Details): Promise<Member> {
    const { site, now } = this.#context;
    const { number, members, began } = this.state;
    const shared = heard.phones.length > 0 ? [] : (speakerOf(this.state)?.phones ?? []);
    const own = number ? { phones: [number] } : { phones: shared, unverified_phones: shared };
    const customer = withDetails({ ...newCustomer(name, 'call', now), ...own }, heard);
    const added = members.some(({ holding }) => holding && !isStale(holding, began));
    await Promise.all([
      storeCustomer(this.#context, this.#sql, undefined, customer),
      added && markAdded(this.#sql, site.id, customer.id),
      notePeople(this.#sql, site.id, this.#id, [customer.id], { named: true, created: true }),
      this.#adoptLanguage(customer.id),
    ]);
    const holding = number ? { since: now.getTime(), seen_at: now.getTime(), added } : null;
    const member = { ...customer, language: null, holding, named: true, created: true, verified: false };
    members.push(member);
    return member;
  }

  /** Their whole record, locked. */
  async fileOf({ id }: Member): Promise<Customer> {
    const [customer] = await lockCustomers(this.#sql, this.#context.site.id, [id]);
    if (!customer) throw new Failure('invalid', 'That customer is no longer on file. Use client_lookup.');
    return customer;
  }

  /** For someone whom this call made: a spoken number or email replaces the one before, which was misheard. */
  async correct(person: Member, { phones: spoken, email }: Details): Promise<void> {
    const before = await this.fileOf(person);
    const held = callerIds(before);
    const unverified_phones =
      spoken.length > 0 ? spoken.filter((each) => !held.includes(each)) : before.unverified_phones;
    const after = {
      ...withEmail(before, email, { spoken: true }),
      phones: [...held, ...unverified_phones],
      unverified_phones,
    };
    await storeCustomer(this.#context, this.#sql, before, after);
    Object.assign(person, after);
  }

  /** The call acts for this person too. If nobody was known to be speaking, it is they. */
  async name(person: Member): Promise<void> {
    const speaker = speakerOf(this.state);
    await Promise.all([this.#meet(person), this.switchTo(speaker ?? person)]);
  }

  /** From now on this person is speaking. The call stays that of the first who did. */
  async switchTo(person: Member): Promise<void> {
    const { binding } = this.state;
    if (binding?.speaker_id === person.id) return;
    const assumed = speakerOf(this.state);
    const customer_id = memberOf(this.state, binding?.customer_id)?.id ?? person.id;
    this.state.binding = { customer_id, speaker_id: person.id, by_email: false };
    await Promise.all([
      this.#meet(person),
      assumed && !assumed.named && notePeople(this.#sql, this.#context.site.id, this.#id, [assumed.id]),
      bindCall(this.#sql, this.#context.site.id, this.#id, this.state.binding),
      this.#adoptLanguage(person.id),
    ]);
  }

  /** An email and four digits proved this customer, and the call acts for nobody else. */
  async prove(id: string): Promise<void> {
    const site = this.#context.site.id;
    const customer_id = memberOf(this.state, this.state.binding?.customer_id)?.id ?? id;
    await Promise.all([
      notePeople(this.#sql, site, this.#id, [id], { named: true }),
      bindCall(this.#sql, site, this.#id, { customer_id, speaker_id: id, by_email: true }),
      this.#adoptLanguage(id),
    ]);
  }

  /** The caller is none of the number's holders, so the call only may be about them. */
  async disown(): Promise<void> {
    const { binding, members } = this.state;
    if (binding || members.length === 0) return;
    const site = this.#context.site.id;
    const ids = members.map(({ id }) => id);
    await Promise.all([disownCall(this.#sql, site, this.#id), notePeople(this.#sql, site, this.#id, ids)]);
  }

  async #adoptLanguage(customerId: string): Promise<void> {
    const { site } = this.#context;
    if (site.languages.length > 1) await adoptCallLanguage(this.#sql, site.id, this.#id, customerId);
  }

  /** A name that fits shows that a stale number is still with that household. */
  async #meet(person: Member): Promise<void> {
    if (person.named) return;
    person.named = true;
    const { site, now } = this.#context;
    const { number, began } = this.state;
    const { holding } = person;
    await Promise.all([
      notePeople(this.#sql, site.id, this.#id, [person.id], { named: true }),
      number && holding && isStale(holding, began) && markSeen(this.#sql, site.id, number, holding.seen_at, now),
    ]);
  }
}
