import { z } from 'zod';

const uuid = z.guid();

/** An id from a URL may be anything. One that is no UUID becomes null, which matches no row. */
export function asUuid(id: string): string | null {
  return uuid.safeParse(id).data ?? null;
}
