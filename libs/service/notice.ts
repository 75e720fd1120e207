import type { z } from 'zod';
import { channelsOf, type Role } from '#libs/config/roles.ts';
import type { Site } from '#libs/config/site.ts';
import type { noticeRaised, Topic } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { consoleLink } from '#libs/http/console-link.ts';

type NoticeData = z.input<typeof noticeRaised.data>;

/** Something that people should hear of, with what they need to act: who, their number, what, when and where. */
export interface Notice extends Omit<NoticeData, 'channels' | 'caller_id'> {
  to: Role[];
  topic: Topic;
}

export type RaisedNotice = FactOf<typeof noticeRaised>;

export function addressed(
  { site, callerId }: { site: Site; callerId?: string },
  { to, ...notice }: Notice,
): NoticeData {
  return { ...notice, channels: channelsOf(site, to), caller_id: callerId };
}

/** Where the console shows what a notice is about. */
export function pageOf({ call_id, data }: RaisedNotice): string {
  return data.page ?? (call_id ? `calls/${call_id}` : 'today');
}

export function linkOf({ publicUrl, site }: { site: Site; publicUrl: string }, notice: RaisedNotice): string {
  return consoleLink(publicUrl, site.id, pageOf(notice));
}

export function headline({ title, urgent }: RaisedNotice['data']): string {
  return `${urgent ? 'Urgent: ' : ''}${title}`;
}
