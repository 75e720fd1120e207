import type { Site } from '#libs/config/site.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { discordFeed } from '#libs/contracts/notifier.ts';
import { consoleLink } from '#libs/http/console-link.ts';
import { headline } from '#libs/service/notice.ts';
import { shorten } from '#libs/text/shorten.ts';
import { writtenTime } from '#libs/time/written.ts';

export type News = FactOf<(typeof discordFeed.types)[number]>;

const MAX_LENGTH = 2000;
const DECISIONS = { granted: 'Let in', denied: 'Refused', transfer: 'Put through to the office' };

function escapeMarkdown(text: string): string {
  return text.replace(/[\\*_~`|<>#[\]]|^-/gm, '\\$&');
}

function wording(news: News, times: number): { title: string; text: string } {
  switch (news.type) {
    case 'visit.decided': {
      const { decision, visitor, reason, decided_by } = news.data;
      const text = `Reason: ${reason.replaceAll('_', ' ')}${decided_by ? `, ${decided_by}` : ''}`;
      return { title: `${DECISIONS[decision]}: ${visitor ?? 'a visitor'}`, text };
    }
    case 'alert.raised': {
      const { service, step, message, detail } = news.data;
      const title = `Error in ${service}, at ${step}${times > 1 ? ` (${times} times since it was last posted)` : ''}`;
      return { title, text: [shorten(message, 500), detail].join('\n').trim() };
    }
    case 'notice.raised':
      return { title: headline(news.data), text: news.data.text };
  }
}

export function discordMessage(news: News, times: number, site: Site, publicUrl: string): string {
  const { title, text } = wording(news, times);
  const head = `**${escapeMarkdown(shorten(title.replace(/\s+/g, ' ').trim(), 300))}**`;
  const page = ('page' in news.data && news.data.page) || (news.call_id && `calls/${news.call_id}`);
  const link = page ? ` · ${consoleLink(publicUrl, site.id, page)}` : '';
  const foot = `${escapeMarkdown(shorten(site.name, 100))} · ${writtenTime(new Date(news.at), site)}${link}`;
  return [head, shorten(escapeMarkdown(text), MAX_LENGTH - head.length - foot.length - 2), foot].join('\n');
}
