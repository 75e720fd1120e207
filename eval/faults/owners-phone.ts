import type { FakePushService, PushedDevice } from '../fakes/push-service.ts';
import { SITE_OF } from './vendors.ts';

/** Signs a new owner in at a gateway, and has the bookings pushed to their phone. */
export async function subscribeOwner(
  gatewayUrl: string,
  adminToken: string,
  push: FakePushService,
): Promise<PushedDevice> {
  const site = SITE_OF.reception;
  const session = { cookie: '', 'x-csrf-token': '' };
  async function send(
    method: string,
    path: string,
    body?: object,
    headers: object = session,
  ): Promise<Record<string, string>> {
    const init = {
      method,
      headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
    };
    const reply = await fetch(`${gatewayUrl}/api/${path}`, init);
    if (!reply.ok) throw new Error(`${method} ${path} answered ${reply.status}: ${await reply.text()}`);
    for (const cookie of reply.headers.getSetCookie()) session.cookie += `${cookie.split(';')[0]}; `;
    return (await reply.json()) as Record<string, string>;
  }
  const owner = { name: 'owner', role: 'owner', sites: [site] };
  const { url = '' } = await send('POST', 'users', owner, { authorization: `Bearer ${adminToken}` });
  await send('POST', 'session', { secret: url.split('/').at(-1) });
  session['x-csrf-token'] = (await send('GET', 'session')).csrf_token ?? '';
  const phone = push.subscribe((await send('GET', `session/push/${site}`)).public_key ?? '');
  await send('POST', 'session/devices', phone.subscription);
  await send('PUT', `session/push/${site}`, { topics: ['bookings'] });
  return phone;
}
