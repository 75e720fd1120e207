import { approvalRequested, visitDecided } from './events/door.ts';
import { alertRaised, noticeRaised } from './events/shared.ts';
import { type Consumer, defineConsumer } from './facts.ts';

// Wide, as a site with a dead webhook may keep a few facts waiting.
export const discordFeed = defineConsumer('notifier', 'discord', [visitDecided, alertRaised, noticeRaised], {
  concurrency: 64,
  task: 'Posting to Discord',
});

/**
 * Each robot has a consumer of its own, for its site's facts only, as only a process on its network can serve it.
 * That process creates it, and it lapses without one, so that an office that is offline cannot fill the stream.
 */
export function robotFeed(site: string): Consumer<typeof approvalRequested | typeof visitDecided> {
  return defineConsumer('notifier', `reachy-${site}`, [approvalRequested, visitDecided], { concurrency: 1 });
}
