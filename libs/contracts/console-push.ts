import { z } from 'zod';
import { TOPICS } from './events/shared.ts';
import { nothing } from './fields.ts';
import { defineRpc } from './requests.ts';

export const pushedTopics = defineRpc('console', 'pushed_topics', {
  summary: 'The topics that somebody at the site has pushed to a device.',
  callers: ['outreach'],
  request: nothing,
  reply: z.object({ topics: z.array(z.enum(TOPICS)) }),
});
