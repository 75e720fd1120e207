import { z } from 'zod';
import { defineFact } from '../facts.ts';

export const customerMerged = defineFact('customer.merged', {
  summary: 'A duplicate customer, named by the id, became part of another.',
  publishers: ['identity'],
  data: z.object({ into: z.string() }),
});
