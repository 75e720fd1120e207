import escapeHtml from 'escape-html';
import { z } from 'zod';
import { existing } from '#libs/contracts/failure.ts';
import type { RawReply, RawRequest } from '#libs/contracts/requests.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { choose } from '../sql/emails.ts';

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

const STYLE =
  'body{font:1.1rem system-ui;max-width:30rem;margin:3rem auto;padding:1rem}button{font:inherit;padding:.7rem 1rem;margin:.3rem .6rem .3rem 0}';

async function page({ sql, site }: Context, { params }: RawRequest, change?: boolean): Promise<RawReply> {
  const token = z.uuid().safeParse(params.token).data;
  const { wanted, ...choice } = existing(token ? await choose(sql, site.id, token, change) : undefined, 'link');
  const language = languageAt(site, choice.language);
  const words = PHRASES[language].written;
  const title = escapeHtml(words.emailsFrom(site.name));
  const parts = [
    wanted !== null && `<p>${escapeHtml(wanted ? words.emailsKept : words.emailsStopped)}</p>`,
    wanted !== true && `<button name="keep" value="yes">${escapeHtml(words.keepEmails)}</button>`,
    wanted !== false && `<button>${escapeHtml(words.stopEmails)}</button>`,
  ];
  const head = `<meta name="viewport" content="width=device-width"><title>${title}</title><style>${STYLE}</style>`;
  const main = `<main><h1>${title}</h1><form method="post">${parts.filter(Boolean).join('')}</form></main>`;
  return { headers: HEADERS, body: `<!doctype html><html lang="${language}">${head}${main}</html>` };
}

/** Mail filters open every link, so only a button changes anything. */
export function showChoice(context: Context, request: RawRequest): Promise<RawReply> {
  return page(context, request);
}

/** Any post but the one button's unsubscribes, which is what a mail app's one click (RFC 8058) needs. */
export function takeChoice(context: Context, request: RawRequest): Promise<RawReply> {
  return page(context, request, new URLSearchParams(request.body).has('keep'));
}
