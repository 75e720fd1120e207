import { toneOf } from '#libs/config/sections/door.ts';
import type { Door, Site } from '#libs/config/site.ts';
import { doorOf } from '#libs/config/sites.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import { reportSafetyConcern, requestTeamApproval, verifyIdentity } from '#libs/contracts/door.ts';
import { buildAssistant, DEFAULT_MODEL } from '#libs/vapi/assistant.ts';
import { asPromptText, loadPrompt } from '#libs/vapi/prompt.ts';
import type { Destination } from '#libs/vapi/transfer.ts';
import { WELCOME } from './rules/replies.ts';

type Json = Record<string, unknown>;

const doorPrompt = loadPrompt<'business'>('services/door/prompts/door.txt');
const tonePrompt = loadPrompt<'keys'>('services/door/prompts/tone.txt');

const LONGEST_CALL_SECONDS = 180;
const END_ON_SILENCE = {
  on: 'customer.speech.timeout',
  options: { timeoutSeconds: 15 },
  do: [{ type: 'tool', tool: { type: 'endCall' } }],
};

export function greetingOf(site: Site): string {
  const { greeting, record } = doorOf(site);
  const recorded = record ? ' This call is recorded.' : '';
  return asPromptText(greeting ?? `Hello, I'm the AI assistant at ${site.name}.${recorded} Who's there?`);
}

/** Vapi records by default, and a packet capture is a recording too. */
function callLimits({ record, talk_seconds }: Door): Json {
  return {
    artifactPlan: { recordingEnabled: record, pcapEnabled: record },
    maxDurationSeconds: talk_seconds ?? LONGEST_CALL_SECONDS,
  };
}

/** The assistant that talks to the visitor. It has no way to send a tone. */
export function doorAssistant(site: Site, server: CallServer, office: Destination | undefined): Json {
  const door = doorOf(site);
  const assistant = buildAssistant({
    site,
    line: 'door',
    server,
    office,
    name: `${site.name} door`,
    greeting: greetingOf(site),
    prompt: doorPrompt({ business: asPromptText(site.name) }),
    tools: [verifyIdentity, requestTeamApproval, reportSafetyConcern],
    // A visitor who waits for the team is silent, and must be neither nagged nor cut off.
    silenceSeconds: door.approval_seconds + 10,
  });
  return { ...assistant, ...callLimits(door), keypadInputPlan: { enabled: true, timeoutSeconds: 3, delimiters: '#' } };
}

/** Sends one tone and hangs up. Its report must reach us, as that is the only sign that it did. */
export function toneAssistant(site: Site, server: object | null): Json {
  const door = doorOf(site);
  return {
    name: 'Door release',
    firstMessageMode: 'assistant-speaks-first-with-model-generated-message',
    endCallMessage: WELCOME,
    voice: door.voice,
    model: {
      ...DEFAULT_MODEL,
      ...door.model,
      messages: [{ role: 'system', content: tonePrompt({ keys: toneOf(door) }) }],
      tools: [{ type: 'dtmf' }, { type: 'endCall' }],
    },
    hooks: [END_ON_SILENCE],
    ...(server && { server, serverMessages: ['end-of-call-report', 'status-update'] }),
    ...callLimits(door),
  };
}
