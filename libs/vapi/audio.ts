// How an assistant sounds and hears, unless the site file says otherwise.

import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { PHRASES } from '#libs/language/languages.ts';
import { asPromptText } from './prompt.ts';

// Deepgram refuses key terms of more than 500 tokens in all, and AssemblyAI one of more than 50 characters.
const MOST_KEY_TERMS = 30;
const LONGEST_KEY_TERM = 50;

// People read a number or an address in groups, with pauses that would otherwise end their turn.
const DICTATION_PAUSE_SECONDS = 2;

function isEnglishOnly({ languages }: Site): boolean {
  return languages.every((language) => language === 'en');
}

/** Vapi's own voices take no fallback plan. A failure of one ends in the assistant's `call.ending` hook. */
export function voiceOf(site: Site, line: Line): object {
  const language = site.languages.length > 1 ? 'auto' : site.languages[0];
  // Vapi's formatter may write digits out in English, whatever is being spoken.
  const chunkPlan = isEnglishOnly(site) ? undefined : { formatPlan: { enabled: false } };
  return site[line]?.voice ?? { provider: 'vapi', voiceId: 'Savannah', version: '2', language, chunkPlan };
}

export function transcriberOf(site: Site, line: Line, keyTerms: string[]): object {
  const fitting = [...new Set(keyTerms.map(asPromptText))].filter(({ length }) => length <= LONGEST_KEY_TERM);
  const keyterm = fitting.slice(0, MOST_KEY_TERMS);
  const fallback = isEnglishOnly(site)
    ? { language: 'en', speechModel: 'universal-streaming-english', keytermsPrompt: keyterm }
    : { language: 'multi', speechModel: 'universal-streaming-multilingual' };
  return (
    site[line]?.transcriber ?? {
      provider: 'deepgram',
      model: 'nova-3',
      language: site.languages.length > 1 ? 'multi' : site.languages[0],
      keyterm,
      fallbackPlan: { transcribers: [{ provider: 'assembly-ai', ...fallback }] },
    }
  );
}

/** When the caller's turn is over. A transcriber of the site's own may judge that itself, as Deepgram's Flux does. */
export function turnTakingOf(site: Site, line: Line): object {
  const customEndpointingRules = site.languages.map((language) => ({
    type: 'assistant',
    regex: PHRASES[language].line.asksForDictation.source,
    regexOptions: [{ type: 'ignore-case', enabled: true }],
    timeoutSeconds: DICTATION_PAUSE_SECONDS,
  }));
  // LiveKit's model knows only English.
  const smartEndpointingPlan = { provider: isEnglishOnly(site) ? 'livekit' : 'vapi' };
  return { customEndpointingRules, ...(!site[line]?.transcriber && { smartEndpointingPlan }) };
}
