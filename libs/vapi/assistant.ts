import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import type { Answer, AssistantPlan, Output } from '#libs/contracts/answer.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { type Language, languageAt, PHRASES, type Phrases, startingWith } from '#libs/language/languages.ts';
import { transcriberOf, turnTakingOf, voiceOf } from './audio.ts';
import { definitionOf, patienceSeconds, toolsAt } from './tool-definition.ts';
import { type Destination, destinationOf } from './transfer.ts';

type Json = Record<string, unknown>;

export const DEFAULT_MODEL = { provider: 'openai', model: 'gpt-4.1', temperature: 0.2 };

// Vapi may hang up after 30 seconds of silence, even while it waits for a tool.
const REASSURE_AT_SECONDS = [12, 24, 36];

const END_CALL = { type: 'endCall' };

export function serverAt({ url, token }: CallServer, path: string): Json {
  return { url: `${url}/${path}`, headers: { Authorization: `Bearer ${token}` } };
}

/** Fixed words in each of the site's languages. Vapi picks the one that is being spoken. */
function inEachLanguage(site: Site, words: (phrases: Phrases) => string): Json {
  const content = words(PHRASES[languageAt(site)]);
  const contents = site.languages.map((language) => ({ type: 'text', language, text: words(PHRASES[language]) }));
  return contents.length > 1 ? { content, contents } : { content };
}

function toolMessages(site: Site, tool: Tool): Json[] {
  // Without a start message Vapi says a filler of its own, which takes longer than the tool.
  if (!tool.holdingMessage) return [{ type: 'request-start', content: '' }];
  const delayed = REASSURE_AT_SECONDS.filter((seconds) => seconds < patienceSeconds(tool)).map((seconds) => ({
    type: 'request-response-delayed',
    timingMilliseconds: seconds * 1000,
    ...inEachLanguage(site, ({ line }) => line.stillWaiting),
  }));
  return [{ type: 'request-start', ...inEachLanguage(site, tool.holdingMessage) }, ...delayed];
}

/** All of each function tool but its server, which is the only part that differs from call to call. */
const functionsAt = memoize((site: Site) =>
  memoize((tool: Tool) => ({
    type: 'function',
    function: definitionOf(site, tool),
    messages: toolMessages(site, tool),
  })),
);

function ownTools(site: Site, line: Line, server: CallServer): Json[] {
  if (line === 'reception' && site.reception?.tools === 'mcp') {
    return [{ type: 'mcp', server: serverAt(server, 'mcp'), metadata: { protocol: 'shttp' } }];
  }
  return toolsAt(site, line).map((tool) => ({
    ...functionsAt(site)(tool),
    server: { ...serverAt(server, `tools/${tool.verb}`), timeoutSeconds: patienceSeconds(tool) },
  }));
}

function afterSilence(timeoutSeconds: number, actions: Json[]): Json {
  const options = { timeoutSeconds, triggerMaxCount: 1, triggerResetMode: 'onUserSpeech' };
  return { on: 'customer.speech.timeout', options, do: actions };
}

/** A model gets no turn during silence, so hooks speak. They cannot know the caller's language, and use each. */
function silenceHooks(site: Site, first: Language, seconds: number): Json[] {
  const say = (key: 'stillThere' | 'cannotHear'): Json => ({
    type: 'say',
    exact: startingWith(site, first)
      .map((language) => PHRASES[language].line[key])
      .join(' '),
  });
  return [
    afterSilence(seconds, [say('stillThere')]),
    afterSilence(seconds * 2, [say('cannotHear'), { type: 'tool', tool: END_CALL }]),
  ];
}

function transferTool(destination: Destination): Json {
  return { type: 'transferCall', destinations: [destination] };
}

/** When the model, the voice or the transcriber fails, the caller is put through and not dropped. */
function rescueHook(number: string): Json {
  return {
    on: 'call.ending',
    filters: [{ type: 'oneOf', key: 'call.endedReason', oneOf: ['pipeline-error'] }],
    do: [{ type: 'tool', tool: transferTool(destinationOf({ number })) }],
  };
}

function structuredOutput({ name, description, choices }: Output): Json {
  return { name, schema: { type: 'string', description, enum: choices } };
}

/** What every assistant of a line has. Vapi records by default, and a packet capture is a recording too. */
function common(site: Site, line: Line, plan: Pick<AssistantPlan, 'longest_seconds' | 'recorded' | 'outputs'>): Json {
  const { longest_seconds, recorded, outputs } = plan;
  return {
    voice: voiceOf(site, line),
    backgroundSound: 'off',
    maxDurationSeconds: longest_seconds,
    artifactPlan: {
      recordingEnabled: recorded,
      pcapEnabled: recorded,
      structuredOutputs: outputs?.map(structuredOutput),
    },
  };
}

function modelOf(site: Site, line: Line, prompt: string, tools: Json[]): Json {
  const own = site[line]?.model;
  // Only OpenAI's models take a cache key, and only some of those.
  const promptCacheKey = own ? undefined : `${line}-${site.id}`.slice(0, 64);
  return { ...DEFAULT_MODEL, promptCacheKey, ...own, messages: [{ role: 'system', content: prompt }], tools };
}

function reportingTo(server: CallServer, line: Line): Json {
  return {
    // Nothing says that a tool with a server of its own is exempt from this list.
    serverMessages: ['tool-calls', 'end-of-call-report', ...(line === 'door' ? ['status-update'] : [])],
    // Vapi retries nothing unless it is asked to.
    server: {
      ...serverAt(server, 'report'),
      backoffPlan: { type: 'exponential', maxRetries: 10, baseDelaySeconds: 1 },
    },
  };
}

function conversing(site: Site, line: Line, plan: AssistantPlan, before: Json[], after: Json[]): Json {
  const { office, language, silence_seconds } = plan;
  const tools = [...before, ...(office ? [transferTool(destinationOf(office))] : []), END_CALL, ...after];
  return {
    name: plan.name.slice(0, 40),
    firstMessage: plan.greeting,
    ...common(site, line, plan),
    transcriber: transcriberOf(site, line, plan.key_terms),
    startSpeakingPlan: turnTakingOf(site, line),
    keypadInputPlan: { enabled: true, timeoutSeconds: 3, delimiters: '#' },
    model: modelOf(site, line, plan.prompt, tools),
    hooks: [...silenceHooks(site, language, silence_seconds), ...(office ? [rescueHook(office.number)] : [])],
  };
}

/** The assistant that answers a line, inline or saved. */
export function lineAssistant(site: Site, line: Line, plan: AssistantPlan, server: CallServer): Json {
  const { instructions, extra_tools = [] } = site[line] ?? {};
  const prompt = [plan.prompt, instructions].filter(Boolean).join('\n\n');
  const tools = ownTools(site, line, server);
  return { ...conversing(site, line, { ...plan, prompt }, tools, extra_tools), ...reportingTo(server, line) };
}

/** A call token needs the call's id, which does not exist yet. So Vapi sends nothing, and the poller brings the report. */
export function outboundAssistant(site: Site, plan: AssistantPlan): Json {
  const assistant = conversing(site, 'reception', plan, [], []);
  return { ...assistant, serverMessages: [], voicemailDetection: { provider: 'vapi' } };
}

export interface TonePlan extends Pick<AssistantPlan, 'prompt' | 'longest_seconds' | 'recorded'> {
  farewell: string;
  /** Its report must reach us, as that is the only sign that it sent the tone. */
  server: CallServer | null;
}

/** Sends one tone and hangs up. It is the only assistant with a `dtmf` tool. */
export function toneAssistant(site: Site, plan: TonePlan): Json {
  return {
    name: 'Door release',
    firstMessageMode: 'assistant-speaks-first-with-model-generated-message',
    endCallMessage: plan.farewell,
    ...common(site, 'door', plan),
    model: modelOf(site, 'door', plan.prompt, [{ type: 'dtmf' }, END_CALL]),
    hooks: [afterSilence(15, [{ type: 'tool', tool: END_CALL }])],
    ...(plan.server && reportingTo(plan.server, 'door')),
  };
}

/** The reply to `assistant-request`. */
export function toVapiAnswer(site: Site, line: Line, answer: Answer, server: CallServer): Json {
  if ('assistant' in answer) return { assistant: lineAssistant(site, line, answer.assistant, server) };
  return 'transfer' in answer ? { destination: destinationOf(answer.transfer) } : { error: answer.refusal };
}
