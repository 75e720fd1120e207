import { toCardinal } from 'n2words/en-US';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { AssistantPlan } from '#libs/contracts/answer.ts';
import { PHRASES } from '#libs/language/languages.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';
import { serverSpeaks } from '#libs/vapi/tool-definition.ts';
import { teamsOf } from '../callbacks/teams.ts';
import { OUTPUTS } from '../calls/outputs.ts';
import { greetingOf } from './greeting.ts';

type FixedBlank = 'assistant' | 'business' | 'languages' | 'more' | 'services' | 'teams' | 'emergency';

// What differs from call to call comes last in it, so that the model's provider can cache the rest.
const fillPrompt = loadPrompt<FixedBlank | 'knowledge' | 'today' | 'notes'>('services/crm/prompts/receptionist.txt');

const EMERGENCY_NUMBERS: Record<string, string> = {
  US: '911',
  CA: '911',
  MX: '911',
  PR: '911',
  PH: '911',
  GB: '999',
  AU: '000',
  NZ: '111',
};

const ABOUT_MORE =
  ' That ends your turn, so answer any question first, in the same reply. Set more only if another tool must follow.';
const ABOUT_ADDRESSES = ' Get a needed address, unless on file, before offering times.';
const ABOUT_SERIES = ' To change a series, ask if it is one visit or all.';
const ABOUT_FEES = ' Leave late fees for delete_event to tell.';
const WITHOUT_KNOWLEDGE = 'Use search_knowledge_base for every question about the business.';

// Vapi's default would cut a caller off after ten minutes.
const LONGEST_CALL_SECONDS = 30 * 60;

/** Models tend not to switch unless each language is named. */
export function aboutLanguages({ languages }: Site): string {
  const names = languages.map((language) => PHRASES[language].name);
  return names.length > 1 ? `Speak ${names.join(' or ')}, as the caller does.` : `Speak ${names[0]}.`;
}

/** A list in a sentence of the prompt, of the items that have something to say. */
function listing(heading: string, items: [name: string, details: string][]): string {
  const told = items.filter(([, details]) => details).map(([name, details]) => `${name} (${details})`);
  return told.length > 0 ? asPromptText(` ${heading}: ${told.join(', ')}.`) : '';
}

/** The tools' definitions name the services and the teams, so the prompt adds only what those cannot say. */
const fixedBlanks = memoize((site: Site): Record<FixedBlank, string> => {
  const { assistant_name, services, cancellation, emergency_number } = receptionOf(site);
  const emergency = emergency_number ?? EMERGENCY_NUMBERS[site.country] ?? '112';
  const aboutServices = services.map(({ name, aliases, needs_address, for: whom }): [string, string] => [
    name,
    [...aliases, needs_address && 'needs an address', whom !== 'anyone' && `${whom} customers only`]
      .filter(Boolean)
      .join('; '),
  ]);
  return {
    assistant: asPromptText(assistant_name),
    business: asPromptText(site.name),
    languages: aboutLanguages(site) + (site.languages.length > 1 ? ' Give tools their language.' : ''),
    more: serverSpeaks(site, 'reception') ? ABOUT_MORE : '',
    services: [
      listing('Services', aboutServices),
      services.some(({ needs_address }) => needs_address) ? ABOUT_ADDRESSES : '',
      services.some(({ repeats }) => repeats.length > 0) ? ABOUT_SERIES : '',
      cancellation ? ABOUT_FEES : '',
    ].join(''),
    teams: listing(
      'Teams',
      teamsOf(site).map(({ name, handles = '' }) => [name, handles]),
    ),
    emergency: [...emergency].map((digit) => toCardinal(Number(digit))).join(' '),
  };
});

function keyTermsOf(site: Site): string[] {
  const { assistant_name, services, crews } = receptionOf(site);
  const named = [...crews.filter(({ by_name }) => by_name), ...services].map(({ name }) => name);
  return [site.name, assistant_name, ...named, ...services.flatMap(({ aliases }) => aliases)];
}

interface Occasion extends Pick<AssistantPlan, 'language' | 'office'> {
  /** Left out, the assistant looks everything up. */
  knowledge?: string;
  today: string;
  notes: string;
}

export function buildReceptionist(site: Site, occasion: Occasion): AssistantPlan {
  const { language, office, knowledge = WITHOUT_KNOWLEDGE, today, notes } = occasion;
  return {
    name: receptionOf(site).assistant_name,
    language,
    greeting: greetingOf(site, language),
    prompt: fillPrompt({ ...fixedBlanks(site), knowledge, today, notes }),
    key_terms: keyTermsOf(site),
    office,
    silence_seconds: 12,
    longest_seconds: LONGEST_CALL_SECONDS,
    recorded: true,
    outputs: OUTPUTS,
  };
}
