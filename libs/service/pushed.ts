import { pushedTopics } from '#libs/contracts/console.ts';
import type { Topic } from '#libs/contracts/events/shared.ts';
import type { Context } from './context.ts';

async function arePushed(context: Context, wanted: Topic[]): Promise<boolean[]> {
  const { topics } = await context.ask(pushedTopics, {});
  return wanted.map((topic) => topics.includes(topic));
}

/** Whether anybody at the site has a topic pushed to a device. Nothing is given if the console cannot say in time. */
export function isPushed(context: Context, topic: Topic, withinMs: number): Promise<boolean | undefined> {
  return context
    .within(withinMs)
    .together(arePushed, topic)
    .catch(() => undefined);
}
