import { doorOf } from '#libs/config/sites.ts';
import { languageAt } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import type { Opening, Visit } from '../rules/visit.ts';
import { handoff } from './handoff.ts';
import { http } from './http.ts';
import { sipInfo } from './sip-info.ts';
import { twilio } from './twilio.ts';

const OPENERS = { twilio, 'sip-info': sipInfo, handoff, http };
type OpenerName = keyof typeof OPENERS;

const OPENER_MS = 4000;

export interface Opened {
  opener: OpenerName;
  opening: Opening;
}

/** Carries out a grant, unless it has lapsed or the asker's time is up. It never throws, and never repeats a request. */
export async function openDoor(context: Context, visit: Visit): Promise<Opened> {
  const { site } = context;
  const { call, server, acting_until } = visit;
  const language = languageAt(site, visit.language);
  const { signal } = context.within(OPENER_MS);

  async function run(opener: OpenerName): Promise<Opened> {
    const isLive = acting_until && context.clock() < acting_until && Date.now() < context.deadline;
    if (!call || !isLive) return { opener, opening: 'not_sent' };
    try {
      return { opener, opening: await OPENERS[opener]({ site, call, server, language, signal }) };
    } catch (err) {
      context.log.error({ err, opener }, 'The opener failed');
      return { opener, opening: 'unknown' };
    }
  }

  const { opener } = doorOf(site);
  if (opener !== 'auto') return run(opener);
  if (call?.provider !== 'twilio') return run('handoff');
  const first = await run('twilio');
  // After anything but a definite no, the tone may have been played.
  return first.opening === 'refused' ? run('handoff') : first;
}
