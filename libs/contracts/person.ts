import { z } from 'zod';
import { instant } from './fields.ts';
import { defineRpc, type Rpc } from './requests.ts';
import type { ServiceName } from './service-names.ts';

/** Which of an appointment's words hold a name. */
const parts = z.array(z.enum(['title', 'notes']));

/** Everything that points to one person, gathered by compliance before it asks each service to erase or export. */
export const person = z.object({
  customer_id: z.string().optional(),
  /** The duplicates that became this customer. Work that was waiting then still carries their ids. */
  merged_ids: z.array(z.string()).optional(),
  call_ids: z.array(z.string()),
  /** Calls on which they came up, but that are someone else's unless they are in `call_ids` too. */
  unsure_call_ids: z.array(z.string()).optional(),
  /** Calls that an earlier holder's erasure left. Holding their number alone now does not make them theirs. */
  left_call_ids: z.array(z.string()).optional(),
  /** Numbers that were theirs alone until a time, in ISO 8601. */
  once_alone: z.array(z.object({ phone: z.string(), until: z.string() })).optional(),
  /** Other customers' appointments whose title or notes are to go, because they name the person. */
  named_in: z.array(z.object({ id: z.string(), parts })).optional(),
  /** E.164 numbers that are this person's alone. */
  phones: z.array(z.string()),
  /** Set for a door visitor, who is known by name only. */
  visitor_name: z.string().optional(),
});
export type Person = z.infer<typeof person>;

export function customerIdsOf({ customer_id, merged_ids = [] }: Person): string[] {
  return customer_id ? [customer_id, ...merged_ids] : [];
}

const counts = z.record(z.string(), z.number());
const records = z.record(z.string(), z.array(z.unknown()));

/** Removes the person from a service, and gives how many of each thing went. It is safe to repeat. */
export function defineErase(service: ServiceName): Rpc<typeof person, typeof counts> {
  return defineRpc(service, 'erase', {
    summary: 'Remove all that this service holds on a person.',
    callers: ['compliance'],
    request: person,
    reply: counts,
    timeoutMs: 60_000,
  });
}

/** Why a record may be someone's: it has a number that they hold, spoke or once had, or their name or email. */
const link = z.enum(['their_number', 'shared_number', 'spoken_number', 'former_number', 'named']);

/** A record that only may be theirs. It is neither exported nor erased, unless the owner includes it. */
export const doubtful = z.object({
  kind: z.enum(['call', 'appointment', 'number']),
  id: z.string(),
  link,
  at: instant.nullable(),
  parts: parts.optional().describe('For an appointment: what including it clears'),
});
export type Doubtful = z.infer<typeof doubtful>;

/** What to look for such records by. */
export const clues = z.object({
  name: z.string().optional(),
  numbers: z.array(z.object({ phone: z.string(), link })),
  /** The other customers whom they named on their own calls. */
  others: z.array(z.object({ call_id: z.string(), name: z.string() })).optional(),
});
export type Clues = z.infer<typeof clues>;

const sought = z.object({ person, clues });
export type Sought = z.infer<typeof sought>;

export const findings = z.object({
  goes: counts.describe('How many of each thing will go'),
  cancelled: z
    .array(z.object({ id: z.string(), service: z.string(), start_time: instant }))
    .describe('The coming appointments that will be cancelled'),
  maybe: z
    .array(doubtful.extend({ about: z.string().describe('What it is, in words') }))
    .describe('Records that only may be theirs. They stay, unless you `include` their ids'),
});
export type Findings = z.infer<typeof findings>;

export function definePreview(service: ServiceName): Rpc<typeof sought, typeof findings> {
  return defineRpc(service, 'preview_erasure', {
    summary: 'What erasing a person would remove, and what only may be theirs.',
    callers: ['compliance'],
    request: sought,
    reply: findings,
    timeoutMs: 10_000,
  });
}

export function defineExport(service: ServiceName): Rpc<typeof person, typeof records> {
  return defineRpc(service, 'export', {
    summary: 'Give all that this service holds on a person.',
    callers: ['compliance'],
    request: person,
    reply: records,
    timeoutMs: 30_000,
  });
}

const expiry = z.object({ before: instant, dry_run: z.boolean() });
export type Expiry = z.infer<typeof expiry>;
const expired = z.object({ count: z.number() });

/** Applies a retention period: deletes what is older than `before`, or only counts it. */
export function defineExpire(service: ServiceName, what: string): Rpc<typeof expiry, typeof expired> {
  return defineRpc(service, 'expire', {
    summary: `Delete ${what} from before a time.`,
    callers: ['compliance'],
    request: expiry,
    reply: expired,
    timeoutMs: 60_000,
  });
}
