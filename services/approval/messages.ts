import type { Button, KnownBlock, PlainTextElement } from '@slack/web-api';
import type { Site } from '#libs/config/site.ts';
import type { Approval } from '#libs/contracts/door.ts';
import { shorten } from '#libs/text/shorten.ts';
import type { Message } from './slack/workspace.ts';

/** An answer to a click or a command. Only its sender sees it, unless it is `forChannel`. */
export interface Reply {
  text: string;
  forChannel?: boolean;
  /** Shown below the text. */
  actions?: KnownBlock;
}

/** Slack's markup has no full escape, so everyone's words go in plain text. */
function plain(text: string, maxLength: number): PlainTextElement {
  return { type: 'plain_text', text: shorten(text, maxLength), emoji: false };
}

function section(text: string): KnownBlock {
  return { type: 'section', text: plain(text, 3000) };
}

/** A notification cannot be plain text. Escaped, it holds no mention and no hidden link. */
function notification(text: string): string {
  return shorten(text, 600).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function plainMessage(text: string): Message {
  return { text: notification(text), blocks: [section(text)] };
}

export function noticeMessage(title: string, text: string, link: string | undefined): Message {
  const blocks: KnownBlock[] = [section(`${title}\n${text}`.trim())];
  if (link) blocks.push({ type: 'context', elements: [{ type: 'mrkdwn', text: `<${link}|Open in Foyer>` }] });
  return { text: notification(title), blocks };
}

export function outcomeLine({ outcome, decided_by, opened }: Approval): string {
  const lines = {
    approved: `Approved by ${decided_by}${opened === false ? ', but the door did not open' : ''}.${opened ? ' The door was released.' : ''}`,
    denied: `Denied by ${decided_by}.`,
    timed_out: 'Expired: nobody answered in time.',
    hung_up: 'The visitor hung up.',
    failed: 'Expired: the request could not be completed.',
  };
  return lines[outcome ?? 'timed_out'];
}

/** What each button asks of the door, by its action id. */
export const CLICKS = {
  approve: { decision: 'approve' },
  deny: { decision: 'deny' },
  approve_blocked: { decision: 'approve', despite_block: true },
} as const;

function button(id: string, action_id: keyof typeof CLICKS, label: string, style: Button['style']): Button {
  return { type: 'button', action_id, value: id, style, text: plain(label, 75) };
}

export function blockedWarning({ id, name }: Approval, site: Site): Reply {
  return {
    text: `${name} is on the block list, so the door stayed shut.`,
    actions: {
      type: 'actions',
      block_id: site.id,
      elements: [button(id, 'approve_blocked', 'Let in anyway', 'danger')],
    },
  };
}

export function replyMessage({ text, actions }: Reply): Message {
  return { text: notification(text), blocks: [section(text), ...(actions ? [actions] : [])] };
}

export function approvalMessage(approval: Approval, site: Site): Message {
  const { id, name, reason, host, outcome } = approval;
  // Each answer stays on its own line, so that a visitor cannot write one that looks like ours.
  const details = Object.entries({ Name: name, 'Here for': reason, 'To see': host })
    .flatMap(([label, value]) => (value ? [`${label}: ${value.replace(/\s+/g, ' ')}`] : []))
    .join('\n');
  const buttons = [button(id, 'approve', 'Approve', 'primary'), button(id, 'deny', 'Deny', 'danger')];
  return {
    text: notification(outcome ? `${name}: ${outcomeLine(approval)}` : `At the door: ${name}`),
    blocks: [
      { type: 'header', text: plain(`At the door of ${site.name}`, 150) },
      section(details),
      outcome ? section(outcomeLine(approval)) : { type: 'actions', block_id: site.id, elements: buttons },
    ],
  };
}
