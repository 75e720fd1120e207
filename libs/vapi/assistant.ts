import type { Site } from '#libs/config/site.ts';
import type { CallServer } from '#libs/contracts/call.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { parametersOf, patienceSeconds } from './tool-definition.ts';
import type { Destination } from './transfer.ts';

type Json = Record<string, unknown>;

export interface AssistantPlan {
  site: Site;
  line: Line;
  server: CallServer;
  name: string;
  greeting: string;
  prompt: string;
  tools: Tool[];
  /** The only place to which the model's own `transferCall` can go. Without one, it has no such tool. */
  office: Destination | undefined;
  /** Seconds of silence before "Are you still there?". The call ends after a second such wait. */
  silenceSeconds: number;
}

export const DEFAULT_MODEL = { provider: 'openai', model: 'gpt-4.1', temperature: 0.2 };

function serverAt({ url, token }: CallServer, path: string): Json {
  return { url: `${url}/${path}`, headers: { Authorization: `Bearer ${token}` } };
}

function functionTool(tool: Tool, server: CallServer): Json {
  return {
    type: 'function',
    function: { name: tool.verb, description: tool.summary, parameters: parametersOf(tool) },
    server: { ...serverAt(server, `tools/${tool.verb}`), timeoutSeconds: patienceSeconds(tool) },
    // Without a start message Vapi says a filler of its own, which takes longer than the tool.
    messages: [{ type: 'request-start', content: tool.holdingMessage ?? '' }],
  };
}

/** A model gets no turn during silence, so Vapi's hooks speak. */
function silenceHooks(seconds: number): Json[] {
  const after = (timeoutSeconds: number, actions: Json[]): Json => ({
    on: 'customer.speech.timeout',
    options: { timeoutSeconds, triggerMaxCount: 1, triggerResetMode: 'onUserSpeech' },
    do: actions,
  });
  return [
    after(seconds, [{ type: 'say', exact: 'Are you still there?' }]),
    after(seconds * 2, [
      { type: 'say', exact: "I can't hear you, so I'll end the call. Goodbye." },
      { type: 'tool', tool: { type: 'endCall' } },
    ]),
  ];
}

/** What the receptionist and the door have in common, as Vapi's inline assistant. */
export function buildAssistant({ site, line, server, tools, office, ...plan }: AssistantPlan): Json {
  const settings = site[line];
  const overMcp = line === 'reception' && site.reception?.tools === 'mcp';
  const ownTools = overMcp
    ? [{ type: 'mcp', server: serverAt(server, 'mcp'), metadata: { protocol: 'shttp' } }]
    : tools.map((tool) => functionTool(tool, server));
  return {
    name: plan.name.slice(0, 40),
    firstMessage: plan.greeting,
    voice: settings?.voice,
    transcriber: settings?.transcriber,
    model: {
      ...DEFAULT_MODEL,
      ...settings?.model,
      messages: [{ role: 'system', content: [plan.prompt, settings?.instructions].filter(Boolean).join('\n\n') }],
      tools: [
        ...ownTools,
        ...(office ? [{ type: 'transferCall', destinations: [office] }] : []),
        { type: 'endCall' },
        ...(settings?.extra_tools ?? []),
      ],
    },
    hooks: silenceHooks(plan.silenceSeconds),
    serverMessages: line === 'door' ? ['end-of-call-report', 'status-update'] : ['end-of-call-report'],
    // Vapi retries nothing unless it is asked to.
    server: {
      ...serverAt(server, 'report'),
      backoffPlan: { type: 'exponential', maxRetries: 10, baseDelaySeconds: 1 },
    },
  };
}
