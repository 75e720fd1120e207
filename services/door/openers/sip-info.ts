import { setTimeout as sleep } from 'node:timers/promises';
import { keyMs, toneOf } from '#libs/config/sections/door.ts';
import { doorOf } from '#libs/config/sites.ts';
import { controlCall } from '#libs/vapi/control.ts';
import type { Opener } from './opener.ts';

/** One INFO message carries one key. */
export const sipInfo: Opener = async ({ site, call, signal }) => {
  const door = doorOf(site);
  let sentAny = false;
  let restMs = 0;
  for (const key of toneOf(door)) {
    if (restMs > 0) await sleep(restMs);
    restMs = keyMs(door, key);
    if (key === 'w') continue;
    const command = { do: 'send_sip_key', key, ms: door.tone_ms } as const;
    const outcome = await controlCall(site, call.control_url, command, signal);
    if (outcome !== 'accepted') return sentAny ? 'unknown' : outcome;
    sentAny = true;
  }
  return 'accepted';
};
