import { z } from 'zod';
import { defineFact } from '../facts.ts';
import { settings } from '../settings.ts';

export const settingsChanged = defineFact('settings.changed', {
  summary: 'Other settings are in force. `before` has the earlier ones, without the documents.',
  publishers: ['settings'],
  data: z.object({ source: z.enum(['file', 'owner']), before: settings }),
});
