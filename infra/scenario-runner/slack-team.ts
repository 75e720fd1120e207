import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from '#libs/config/site.ts';
import { hasButtons } from '../fakes/slack.ts';
import type { Conversation } from '../simulator/conversation.ts';
import type { Scenario } from './scenario.ts';
import type { Stage } from './stage.ts';

/** The team watches its channel for as long as the call lasts, and clicks as the scenario says. */
export async function answerInSlack(
  { slack, world }: Stage,
  { scenario, site, conversation }: { scenario: Scenario; site: Site; conversation: Conversation },
): Promise<void> {
  const answer = scenario.world.slack;
  if (answer === 'silent' || answer === 'none') return;
  const url = `${world.url}/slack/${site.id}`;
  async function duringCall<Found>(find: () => Found | undefined): Promise<Found | undefined> {
    while (!find() && !conversation.ending) await sleep(20);
    return find();
  }
  const message = await duringCall(() =>
    slack.messages.find((each) => each.channel === site.slack?.channel && hasButtons(each)),
  );
  if (!message) return;
  if (answer === 'guest') {
    const { replies } = await slack.click(url, message, 'approve', { user: 'UGUEST' });
    await duringCall(() => replies[0]);
  }
  await slack.click(url, message, answer === 'approve' ? 'approve' : 'deny');
}
