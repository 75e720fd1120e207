import { toCardinal } from 'n2words/en-US';
import { wordsIn } from '#libs/config/fields.ts';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { AssistantPlan } from '#libs/contracts/answer.ts';
import { languageAt } from '#libs/language/languages.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';
import { teamsOf } from '../callbacks/teams.ts';
import { OUTPUTS } from '../calls/outputs.ts';

const fillPrompt = loadPrompt<
  'assistant' | 'business' | 'services' | 'texts' | 'teams' | 'emergency' | 'today' | 'notes'
>('services/crm/prompts/receptionist.txt');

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

const ASK_ABOUT_TEXTS = 'Also ask whether we may text them about their appointments, and pass the answer as text_ok.';

// Vapi's default would cut a caller off after ten minutes.
const LONGEST_CALL_SECONDS = 30 * 60;

export function greetingOf(site: Site): string {
  const { greeting, assistant_name } = receptionOf(site);
  return asPromptText(
    (greeting && wordsIn(greeting, languageAt(site))) ??
      `Thanks for calling ${site.name}. This is ${assistant_name}, an AI assistant, and this call may be recorded. How can I help?`,
  );
}

type Occasion = Pick<AssistantPlan, 'office'> & { today: string; notes: string };

export function buildReceptionist(site: Site, { today, notes, office }: Occasion): AssistantPlan {
  const { assistant_name, services, emergency_number } = receptionOf(site);
  const offered = services.map(({ name, needs_address }) => (needs_address ? `${name} (needs an address)` : name));
  const teams = teamsOf(site).map(({ name, handles }) => (handles ? `${name}, for ${handles}` : name));
  const emergency = emergency_number ?? EMERGENCY_NUMBERS[site.country] ?? '112';
  const prompt = fillPrompt({
    assistant: asPromptText(assistant_name),
    business: asPromptText(site.name),
    services: asPromptText(offered.join('; ')),
    texts: site.twilio && (site.texts.confirmations || site.texts.reminders) ? ASK_ABOUT_TEXTS : 'Do not offer texts.',
    teams: asPromptText(`The teams are: ${teams.join('; ')}.`),
    emergency: [...emergency].map((digit) => toCardinal(Number(digit))).join(' '),
    today,
    notes,
  });
  return {
    name: assistant_name,
    language: languageAt(site),
    greeting: greetingOf(site),
    prompt,
    key_terms: [site.name, ...services.map(({ name }) => name)],
    office,
    silence_seconds: 12,
    longest_seconds: LONGEST_CALL_SECONDS,
    recorded: true,
    outputs: OUTPUTS,
  };
}
