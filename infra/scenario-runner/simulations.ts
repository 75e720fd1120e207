import { DEFAULT_MODEL } from '#libs/vapi/assistant.ts';
import type { Assistant } from '../simulator/call.ts';
import type { Run } from './run.ts';
import type { Scene } from './scene.ts';

const UNAVAILABLE = { status: 'unavailable', instruction: 'Apologise: that did not work just now.', error: true };

const CALLER_PROMPT =
  'You are calling a business. Follow your instructions, speak in short sentences, invent no details, and hang up when you are done.';

/** Why a run cannot become a simulation, if it cannot. */
export function whyNotExported({ scene, problems }: Run): string | undefined {
  const { scenario, conversation } = scene;
  if (problems.length > 0) return `its script fails: ${problems[0]}`;
  if (!conversation.call.assistant) return 'no assistant answers it';
  if (!scenario.persona && !scenario.script?.some(({ caller }) => caller)) return 'its caller says nothing';
  const { toolUses } = conversation;
  const varies = toolUses.find(({ name, result }) =>
    toolUses.some((use) => use.name === name && use.result.status !== result.status),
  );
  return varies && `${varies.name} gives two statuses, and Vapi mocks one result for each tool`;
}

function instructionsFor(scene: Scene): string {
  const { persona } = scene.scenario;
  if (persona) return scene.fill(persona);
  const lines = scene.conversation.transcript.flatMap((turn) =>
    turn.who === 'caller' ? [JSON.stringify(turn.words)] : [],
  );
  return `Say these lines in order, one each time that the assistant has spoken, and then hang up:\n${lines.join('\n')}`;
}

/**
 * The body for Vapi's `POST /eval/simulation/run`. Vapi runs a tool for real unless it is mocked, so the assistant
 * keeps no server and no transfer, and each tool gives what it gave in the scripted run.
 */
export function simulationOf({ scene }: Run, iterations: number): object {
  const { name, rubric } = scene.scenario;
  const { call, toolUses, firstTools } = scene.conversation;
  const { server: _server, ...assistant } = call.assistant as Assistant;
  const mocked = firstTools.filter((tool) => tool.name !== 'endCall');
  const tools = mocked.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  const toolMocks = mocked.map(({ name }) => ({
    toolName: name,
    result: JSON.stringify(toolUses.findLast((use) => use.name === name)?.result ?? UNAVAILABLE),
  }));
  const description = `Whether the assistant did this, whatever its tone or wording: ${scene.fill(rubric)}`;
  const structuredOutput = { name: 'meets_rubric', schema: { type: 'boolean', description } };
  const scenario = {
    name: name.slice(0, 80),
    instructions: instructionsFor(scene),
    evaluations: [{ structuredOutput, comparator: '=', value: true }],
    toolMocks,
  };
  const caller = {
    model: { ...DEFAULT_MODEL, messages: [{ role: 'system', content: CALLER_PROMPT }], tools: [{ type: 'endCall' }] },
  };
  return {
    simulations: [
      { type: 'simulation', name: scenario.name, scenario, personality: { name: 'Caller', assistant: caller } },
    ],
    target: {
      type: 'assistant',
      assistant: {
        ...assistant,
        serverMessages: [],
        model: { ...assistant.model, tools: [...tools, { type: 'endCall' }] },
      },
    },
    iterations,
    transport: { provider: 'vapi.websocket' },
  };
}
