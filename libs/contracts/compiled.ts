import { z } from 'zod';
import { memoize } from '#libs/cache/memoize.ts';

/** A schema that gives the same results from generated code, which is several times as fast. It is made on first use. */
export const compiled = memoize((schema: z.ZodType) => z.compile(schema)) as <Schema extends z.ZodType>(
  schema: Schema,
) => Schema;
