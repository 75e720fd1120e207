import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import { type Account, linkByEmail } from '#libs/contracts/console.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { countSignIns, saveEmail } from '../sql/emails.ts';
import { sendEmail } from './send.ts';

const LINKS_AN_HOUR = 3;

/** Whoever reads a sender's mailbox could use the link, so all of the user's sites must have the same sender. */
function senderFor(all: Site[], reached: Account['sites'] = []): Site | undefined {
  const sites = all.filter(({ id }) => reached === 'all' || reached.includes(id));
  return sites.every(({ email }) => email && email.from === sites[0]?.email?.from) ? sites[0] : undefined;
}

/** The link goes straight to the mail server, and is in no job or log. */
export async function emailSignIn(
  service: Service,
  asked: Context,
  { name, invitation }: { name: string; invitation?: string },
): Promise<{ emailed: boolean }> {
  const address = z.email().safeParse(name.toLowerCase()).data;
  const site =
    address && senderFor(service.runtime.sites.all(), (await asked.ask(linkByEmail, { name, issue: false })).sites);
  if (!address || !site) return { emailed: false };
  const context = service.context(site.id, asked.deadline - Date.now());
  const subject = invitation ? `You are invited to Foyer for ${site.name}` : 'Your link to sign in to Foyer';
  const logged = { key: `sign_in/${randomUUID()}`, kind: 'sign_in', address, subject } as const;
  const isAllowed = await context.transaction(async ({ sql }) => {
    await sql.lock(`sign_in/${address}`);
    const { count } = await countSignIns(sql, site.id, address, new Date(+context.now - HOUR_MS));
    if (!invitation && count >= LINKS_AN_HOUR) return false;
    await saveEmail(sql, site.id, logged, { status: 'waiting', tried_at: context.now });
    return true;
  });
  const secret = isAllowed && (invitation ?? (await context.ask(linkByEmail, { name, issue: true })).secret);
  if (!secret) return { emailed: false };

  // The address is the installation's own: one from the request's headers could be a stranger's.
  const link = `${context.publicUrl}/#/sign-in/${secret}`;
  const life = invitation ? '7 days' : '10 minutes. If you did not ask for it, ignore it';
  const text = `This link signs you in once, within ${life}.\n\n${link}`;
  return { emailed: await sendEmail(context, { ...logged, text }).catch(() => false) };
}
