import { z } from 'zod';

/** Postgres stores neither NUL nor half of a surrogate pair. */
export function storable(value: string): string {
  return value.replaceAll('\0', '').toWellFormed();
}

/** Text from a person or a model. Models send digits as numbers, so those are taken too. */
export function text(maxLength: number): z.ZodType<string, unknown> {
  return z.preprocess(
    (value) => (typeof value === 'string' || typeof value === 'number' ? storable(String(value)) : value),
    z.string().trim().min(1).max(maxLength),
  );
}

/** A boolean, also as a model or a query string spells it. */
export const flag = z.preprocess((value) => z.stringbool().safeParse(value).data ?? value, z.boolean());

/** A moment: a `Date` in code, ISO 8601 with an offset on the wire. */
export const instant = z.union([z.iso.datetime({ offset: true }), z.date()]).transform((value) => new Date(value));

/** Call ids end up in subjects and file names, so they hold no dots, wildcards or slashes. */
export const callId = z
  .string()
  .regex(/^[\w-]{1,128}$/, 'A call id is 1 to 128 letters, digits, dashes or underscores');

export const LINES = ['reception', 'door'] as const;
export const line = z.enum(LINES);
export type Line = z.infer<typeof line>;

export const nothing = z.object({});

/** The request of a route with `:id` in its path. The length is the gateway's limit for any part of a path. */
export const byId = z.object({ id: text(1000) });

export const period = z.object({ from: instant, until: instant });
export type Period = z.infer<typeof period>;

/** The arguments that every list takes. */
export const paging = {
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  after: text(200).optional(),
};

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
