import { z } from 'zod';
import { defineFact } from '../facts.ts';

export const textConsentChanged = defineFact('text_consent.changed', {
  summary: 'Someone agreed to texts, or withdrew.',
  publishers: ['outreach'],
  data: z.object({ phone: z.string(), text_ok: z.boolean(), source: z.enum(['call', 'reply', 'carrier', 'owner']) }),
});
