import { z } from 'zod';
import { text } from './fields.ts';
import { defineTool } from './requests.ts';

export const verifyAddress = defineTool('calendar', 'verify_address', {
  line: 'reception',
  summary: 'Check whether we serve an address, town or ZIP code. Not needed before book_event, which checks too.',
  args: z.object({ address: text(500).describe('As the caller said it, with the town or ZIP code') }),
  result: z.object({ status: z.enum(['in_area', 'out_of_area', 'ambiguous']) }),
});
