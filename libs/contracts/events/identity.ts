import { z } from 'zod';
import { defineFact } from '../facts.ts';

export const customerMerged = defineFact('customer.merged', {
  summary: 'A duplicate customer, named by the id, became part of another.',
  publishers: ['identity'],
  data: z.object({ into: z.string() }),
});

export const requestRaised = defineFact('request.raised', {
  summary: 'A caller asked for a change that waits for a code or for the owner.',
  publishers: ['identity'],
  data: z.object({ kind: z.enum(['details', 'move', 'cancel']) }),
});

export const requestSettled = defineFact('request.settled', {
  summary: 'A request was accepted, by the owner or by a code, or declined.',
  publishers: ['identity'],
  data: z.object({ status: z.enum(['accepted', 'declined']) }),
});

export const blocklistChanged = defineFact('blocklist.changed', {
  summary: "A number was blocked or unblocked. The id is the site's.",
  publishers: ['identity'],
  data: z.object({}),
});
