import { z } from 'zod';
import { defineFact } from '../facts.ts';
import { nothing } from '../fields.ts';

export const textConsentChanged = defineFact('text_consent.changed', {
  summary: 'Someone agreed to texts, or withdrew.',
  publishers: ['outreach'],
  data: z.object({
    phone: z.string(),
    text_ok: z.boolean(),
    source: z.enum(['call', 'spoken', 'reply', 'carrier', 'owner']),
  }),
});

export const textReceived = defineFact('text.received', {
  summary:
    'A text came that a person should read. With `holds_texts` it may be an opt-out, and nothing is sent until it is read.',
  publishers: ['outreach'],
  data: z.object({ phone: z.string(), body: z.string(), holds_texts: z.boolean().optional() }),
});

export const textAnswered = defineFact('text.answered', {
  summary: 'The owner wrote a text to someone.',
  publishers: ['outreach'],
  data: nothing,
});
