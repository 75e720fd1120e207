import { wordsIn } from '#libs/config/fields.ts';
import { toneOf } from '#libs/config/sections/door.ts';
import type { Door, Site } from '#libs/config/site.ts';
import { doorOf } from '#libs/config/sites.ts';
import type { AssistantPlan, Transfer } from '#libs/contracts/answer.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import { type Language, languageAt, PHRASES } from '#libs/language/languages.ts';
import type { TonePlan } from '#libs/vapi/assistant.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';

const doorPrompt = loadPrompt<'business' | 'languages'>('services/door/prompts/door.txt');
const tonePrompt = loadPrompt<'keys'>('services/door/prompts/tone.txt');

const LONGEST_CALL_SECONDS = 180;

/** The disclosure is given in each of the site's languages, since nobody knows yet which the visitor speaks. */
export function greetingOf(site: Site): string {
  const { greeting, record } = doorOf(site);
  if (greeting) return asPromptText([...new Set(site.languages.map((each) => wordsIn(greeting, each)))].join(' '));
  const [first = PHRASES.en.door, ...others] = site.languages.map((language) => PHRASES[language].door);
  const sentences = [
    first.greeting(site.name),
    record && first.recorded,
    ...others.flatMap(({ alsoSpoken, recorded }) => [alsoSpoken, record && recorded]),
    first.askName,
  ];
  return asPromptText(sentences.filter(Boolean).join(' '));
}

function languageRule({ languages }: Site): string {
  const names = languages.map((language) => PHRASES[language].name).join(' or ');
  return languages.length > 1
    ? `Speak ${names}, as the visitor does, and set language on each tool.`
    : `Speak ${names}.`;
}

function callLimits({ record, talk_seconds }: Door): Pick<AssistantPlan, 'recorded' | 'longest_seconds'> {
  return { recorded: record, longest_seconds: talk_seconds ?? LONGEST_CALL_SECONDS };
}

/** The assistant that talks to the visitor. It has no way to send a tone. */
export function doorAssistant(site: Site, office: Transfer | undefined): AssistantPlan {
  const door = doorOf(site);
  return {
    name: `${site.name} door`,
    language: languageAt(site),
    greeting: greetingOf(site),
    prompt: doorPrompt({ business: asPromptText(site.name), languages: languageRule(site) }),
    // Never a pass: Vapi echoes an assistant's configuration.
    key_terms: [site.name],
    office,
    // A visitor who waits for the team is silent, and must be neither nagged nor cut off.
    silence_seconds: door.approval_seconds + 10,
    ...callLimits(door),
  };
}

export function tonePlan(site: Site, server: CallServer | null, language: Language): TonePlan {
  const door = doorOf(site);
  return {
    prompt: tonePrompt({ keys: toneOf(door) }),
    farewell: PHRASES[language].door.welcome,
    server,
    ...callLimits(door),
  };
}
