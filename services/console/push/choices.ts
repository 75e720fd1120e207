import { ECDH } from 'node:crypto';
import { weeklyHours } from '#libs/config/fields.ts';
import type { PushChoice, PushSettings, Subscription } from '#libs/contracts/console.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { type Presented, signedIn } from '../sessions.ts';
import { deleteDevice, devicesOf, findChoice, saveChoice, saveDevice } from '../sql/push.ts';
import { agentFor, vapidKeys } from './post.ts';
import { topicsOffered } from './topics.ts';

export async function getPush(context: Context, session: Presented): Promise<PushSettings> {
  const { sql, site } = context;
  const { id, role } = await signedIn(context, session);
  const [choice, devices, keys] = await Promise.all([
    findChoice(sql, site.id, id),
    devicesOf(sql, id),
    vapidKeys(context),
  ]);
  return {
    topics: [],
    door_hours: null,
    ...choice,
    offered: topicsOffered(site, role),
    public_key: keys.publicKey,
    devices,
  };
}

export async function choosePush(context: Context, request: Presented & PushChoice): Promise<PushSettings> {
  const { id } = await signedIn(context, request);
  const mistake = request.door_hours && weeklyHours.safeParse(request.door_hours).error?.issues[0];
  if (mistake) throw new Failure('invalid', mistake.message);
  await saveChoice(context.sql, context.site.id, id, request);
  return getPush(context, request);
}

function canEncryptFor({ p256dh, auth }: Subscription['keys']): boolean {
  try {
    const key = Buffer.from(p256dh, 'base64url');
    return (
      key.equals(ECDH.convertKey(key, 'prime256v1') as Buffer) &&
      key.length > 0 &&
      Buffer.from(auth, 'base64url').length === 16
    );
  } catch {
    return false;
  }
}

export async function addDevice(context: Context, request: Presented & Subscription): Promise<void> {
  const { id } = await signedIn(context, request);
  if (!agentFor(request.endpoint, context.installation.env)) {
    throw new Failure(
      'invalid',
      "Foyer does not know this browser's push service. Use Chrome, Safari, Firefox or Edge.",
    );
  }
  if (!canEncryptFor(request.keys)) throw new Failure('invalid', "The subscription's keys are not valid.");
  await saveDevice(context.sql, id, request.secret, request, context.now);
}

export async function removeDevice(context: Context, request: Presented & { id: string }): Promise<void> {
  await deleteDevice(context.sql, (await signedIn(context, request)).id, request.id);
}
