import { doorOf } from '#libs/config/sites.ts';
import type { Opener } from './opener.ts';

/** A relay on the door strike, such as a Shelly or Home Assistant. */
export const http: Opener = async ({ site, signal }) => {
  const { relay } = doorOf(site);
  if (!relay) return 'refused';
  const headers = new Headers(relay.body && { 'content-type': 'application/json' });
  for (const [name, value] of Object.entries(relay.headers)) headers.set(name, value.reveal());
  const request = { method: relay.method, headers, body: JSON.stringify(relay.body), signal };
  const response = await fetch(relay.url.reveal(), { ...request, redirect: 'manual' });
  await response.body?.cancel();
  if (response.ok) return 'accepted';
  return response.status < 500 && response.status !== 408 ? 'refused' : 'unknown';
};
