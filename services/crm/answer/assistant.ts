import { toCardinal } from 'n2words/en-US';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { TOOLS } from '#libs/contracts/registry.ts';
import { type AssistantPlan, buildAssistant } from '#libs/vapi/assistant.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';
import { teamsOf } from '../callbacks/teams.ts';
import { STRUCTURED_OUTPUTS } from '../calls/outputs.ts';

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
    greeting ??
      `Thanks for calling ${site.name}. This is ${assistant_name}, an AI assistant, and this call may be recorded. How can I help?`,
  );
}

type Occasion = Pick<AssistantPlan, 'server' | 'office'> & { today: string; notes: string };

export function buildReceptionist(site: Site, { today, notes, ...plan }: Occasion): Record<string, unknown> {
  const { assistant_name, services, service_area, emergency_number } = receptionOf(site);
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
  const tools = TOOLS.filter(({ line, verb }) => line === 'reception' && (service_area || verb !== 'verify_address'));
  const greeting = greetingOf(site);
  return {
    ...buildAssistant({
      site,
      line: 'reception',
      name: assistant_name,
      greeting,
      prompt,
      tools,
      silenceSeconds: 12,
      ...plan,
    }),
    maxDurationSeconds: LONGEST_CALL_SECONDS,
    artifactPlan: { structuredOutputs: STRUCTURED_OUTPUTS },
  };
}
