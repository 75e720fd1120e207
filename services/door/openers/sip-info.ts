import { setTimeout as sleep } from 'node:timers/promises';
import { keyMs, toneOf } from '#libs/config/sections/door.ts';
import { doorOf } from '#libs/config/sites.ts';
import { controlCall } from '#libs/vapi/control.ts';
import type { Opener } from './opener.ts';

/** One INFO message carries one key. */
export const sipInfo: Opener = async ({ site, call, signal }) => {
  const door = doorOf(site);
  const headers = { 'Content-Type': 'application/dtmf-relay' };
  let sentAny = false;
  let restMs = 0;
  for (const key of toneOf(door)) {
    if (restMs > 0) await sleep(restMs);
    restMs = keyMs(door, key);
    if (key === 'w') continue;
    const body = `Signal=${key}\r\nDuration=${door.tone_ms}\r\n`;
    const command = {
      type: 'send-transport-message',
      message: { transport: 'vapi.sip', sipVerb: 'INFO', headers, body },
    };
    const outcome = await controlCall(site, call.control_url, command, signal);
    if (outcome !== 'accepted') return sentAny ? 'unknown' : outcome;
    sentAny = true;
  }
  return 'accepted';
};
