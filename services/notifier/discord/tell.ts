import pLimit from 'p-limit';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import { discordFeed } from '#libs/contracts/notifier.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { isErased } from '#libs/service/people.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { discordMessage, type News } from './messages.ts';
import { type Folding, Repeats } from './repeats.ts';
import { DiscordWebhook, WebhookGone } from './webhook.ts';

const webhookGone = defineProblem('discord_webhook_gone', new WebhookGone().message);

const channelOf = memoize(({ webhook_url }: NonNullable<Site['discord']>) => ({
  webhook: new DiscordWebhook(webhook_url),
  repeats: new Repeats(),
  inTurn: pLimit(1),
}));

// More than this go back to the bus, so that one site's dead webhook cannot take up the whole consumer.
const MAX_WAITING = 3;
const IDENTITY_PATIENCE_MS = 3000;

function isForDiscord(news: News): boolean {
  if (news.type === 'notice.raised') return news.data.channels.discord;
  // An alert that Discord is failing would fail too, and raise more.
  return news.type !== 'alert.raised' || news.data.step !== discordFeed.name;
}

function fold(repeats: Repeats, news: News, now: Date): Folding {
  if (news.type !== 'alert.raised') return { times: 1 };
  const { service, step, message } = news.data;
  return repeats.fold(`${service}/${step}/${message}`, news.uid, now);
}

/** Nothing about an erased person. While identity cannot say who that is, the news goes without anyone's details. */
async function whatMayBeTold(context: Context, news: News): Promise<News | undefined> {
  // An alert holds no personal data.
  if (news.type === 'alert.raised') return news;
  try {
    return (await isErased(context.within(IDENTITY_PATIENCE_MS), news)) ? undefined : news;
  } catch {
    if (news.type === 'visit.decided') return { ...news, data: { ...news.data, visitor: null } };
    return { ...news, data: { ...news.data, title: 'A new notice', text: 'Follow the link for its details.' } };
  }
}

export async function tellDiscord({ pace }: Runtime, context: Context, news: News): Promise<void> {
  const { site, publicUrl } = context;
  if (!site.discord || !isForDiscord(news)) return;
  const { webhook, repeats, inTurn } = channelOf(site.discord);
  const folding = fold(repeats, news, context.now);
  if (folding === 'folded') return;
  if ('waitMs' in folding) throw new RetryLater(folding.waitMs);
  if (inTurn.pendingCount >= MAX_WAITING) throw new RetryLater(pace.tickMs * (1 + Math.random()));
  try {
    await inTurn(async () => {
      // Asked last of all, as a message cannot be taken back.
      const told = !webhook.gone && (await whatMayBeTold(context, news));
      if (!told) return;
      await webhook.post(discordMessage(told, folding.times, site, publicUrl));
      context.resolve(webhookGone);
    });
  } catch (error) {
    if (!(error instanceof WebhookGone)) throw error;
    context.raise(webhookGone, { step: discordFeed.name });
  }
}
