import { z } from 'zod';
import { approvalRequested } from './events/door.ts';
import { noticeRaised, TOPICS } from './events/shared.ts';
import { defineConsumer } from './facts.ts';
import { nothing } from './fields.ts';
import { defineApi, defineRpc } from './requests.ts';

export const pushedTopics = defineRpc('console', 'pushed_topics', {
  summary: 'The topics that somebody at the site has pushed to a device.',
  callers: ['crm', 'outreach'],
  request: nothing,
  reply: z.object({ topics: z.array(z.enum(TOPICS)) }),
});

export const pushFeed = defineConsumer('console', 'pushes', [noticeRaised, approvalRequested]);

export const pushChoice = z.object({
  topics: z.array(z.enum(TOPICS)).max(TOPICS.length),
  door_hours: z
    .record(z.string().max(100), z.string().max(100))
    .nullable()
    .default(null)
    .describe('When the door may ring, written as in the site file. Null is always'),
});
export type PushChoice = z.infer<typeof pushChoice>;

/** What `PushSubscription.toJSON` gives in a browser. */
export const subscription = z.object({
  endpoint: z.url().max(2000),
  keys: z.object({ p256dh: z.string().max(100), auth: z.string().max(30) }),
});
export type Subscription = z.infer<typeof subscription>;

export const pushSettings = pushChoice.extend({
  offered: z.array(z.enum(TOPICS)).describe('The topics that this user may choose at this site'),
  public_key: z.string().describe("The installation's VAPID key"),
  devices: z.array(z.object({ id: z.string(), endpoint: z.string() })),
});
export type PushSettings = z.infer<typeof pushSettings>;

const session = z.object({ secret: z.string().max(200) });

export const getPush = defineRpc('console', 'get_push', {
  summary: 'What the signed-in user has pushed from a site, and to which devices.',
  callers: ['gateway'],
  request: session,
  reply: pushSettings,
});

export const choosePush = defineRpc('console', 'choose_push', {
  summary: 'Set what the signed-in user has pushed from a site.',
  callers: ['gateway'],
  request: session.extend(pushChoice.shape),
  reply: pushSettings,
});

export const addDevice = defineRpc('console', 'add_device', {
  summary: 'Push to this browser, until it signs out.',
  callers: ['gateway'],
  request: session.extend(subscription.shape),
  reply: nothing,
});

export const removeDevice = defineRpc('console', 'remove_device', {
  summary: "Stop pushing to one of the signed-in user's devices.",
  callers: ['gateway'],
  request: session.extend({ id: z.uuid() }),
  reply: nothing,
});

export const getReach = defineApi('console', 'get_reach', {
  method: 'GET',
  path: 'reach',
  summary: 'The teams whose callbacks would reach nobody, as they have no channel and nobody has them pushed.',
  request: nothing,
  reply: z.object({ unreached_teams: z.array(z.string()) }),
});
