import { toneOf } from '#libs/config/sections/door.ts';
import type { Door, Site } from '#libs/config/site.ts';
import { doorOf } from '#libs/config/sites.ts';
import type { AssistantPlan, Transfer } from '#libs/contracts/answer.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import { languageAt } from '#libs/language/languages.ts';
import type { TonePlan } from '#libs/vapi/assistant.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';
import { WELCOME } from './rules/replies.ts';

const doorPrompt = loadPrompt<'business'>('services/door/prompts/door.txt');
const tonePrompt = loadPrompt<'keys'>('services/door/prompts/tone.txt');

const LONGEST_CALL_SECONDS = 180;

export function greetingOf(site: Site): string {
  const { greeting, record } = doorOf(site);
  const recorded = record ? ' This call is recorded.' : '';
  return asPromptText(greeting ?? `Hello, I'm the AI assistant at ${site.name}.${recorded} Who's there?`);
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
    prompt: doorPrompt({ business: asPromptText(site.name) }),
    // Never a pass: Vapi echoes an assistant's configuration.
    key_terms: [site.name],
    office,
    // A visitor who waits for the team is silent, and must be neither nagged nor cut off.
    silence_seconds: door.approval_seconds + 10,
    ...callLimits(door),
  };
}

export function tonePlan(site: Site, server: CallServer | null): TonePlan {
  const door = doorOf(site);
  return { prompt: tonePrompt({ keys: toneOf(door) }), farewell: WELCOME, server, ...callLimits(door) };
}
