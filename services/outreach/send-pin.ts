import { z } from 'zod';
import { writtenPhone } from '#libs/config/written-phone.ts';
import { pinMessage } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { sendNow } from './send-now.ts';

export async function sendPin(
  context: Context,
  { id, to, language }: { id: string; to: string; language?: string },
): Promise<{ sent_to: string }> {
  const isEmail = to.includes('@');
  if (isEmail && !z.email().safeParse(to).success) throw new Failure('invalid', `"${to}" is not an email address.`);
  const sent_to = isEmail ? to.toLowerCase() : writtenPhone(context.site, to);
  const { pin, ...words } = await context.ask(pinMessage, { id, language });
  await sendNow(context, {
    to: isEmail ? { email: sent_to } : { phone: sent_to },
    kind: 'pass',
    secret: pin,
    ...words,
  });
  return { sent_to };
}
