import { basename, resolve } from 'node:path';
import { readSite } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { siteDirs } from '#libs/config/site-folder.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { SAMPLE_SITES } from '#libs/files/package-files.ts';
import { plain } from '../cli/print.ts';
import { DataFolder } from '../data-folder.ts';
import { DEMO_CUSTOMER, DEMO_VISITOR } from '../demo/calls.ts';
import type { Conversation, Turn } from '../simulator/conversation.ts';
import { editsOf } from '../site-files/in-force.ts';
import { ModelAssistant } from './model-assistant.ts';
import { Model } from './models.ts';
import { pickTools, showResult } from './pick-tools.ts';
import { type Scenario, scenarioShape } from './scenario.ts';
import { Scene, UnplayableStep } from './scene.ts';
import { showTurn } from './show-report.ts';
import { withStage } from './stage.ts';
import { readStored, type Stored } from './stored.ts';
import { type Ask, inTerminal } from './terminal.ts';

export interface TerminalOptions {
  sites?: string;
  site?: string;
  data: string;
  door?: boolean;
  from?: string;
  slack: string;
  model?: string | false;
}

const CUSTOMER = { ...DEMO_CUSTOMER, email: 'dana@example.com' };

function sitesFolder({ sites, data }: TerminalOptions): string {
  const named = sites ?? new DataFolder(data).running?.sites_dir;
  if (named) return resolve(named);
  return siteDirs('sites').length > 0 ? resolve('sites') : SAMPLE_SITES;
}

function findSite(options: TerminalOptions): { site: Site; line: Line } {
  const { site, door } = options;
  const folder = sitesFolder(options);
  const dirs = siteDirs(folder).filter((dir) => !site || basename(dir) === site);
  const found = dirs.map((dir) => readSite(dir, { env: process.env, services: [] }));
  const line = door || !found.some(({ reception }) => reception) ? 'door' : 'reception';
  const first = found.find((each) => each[line]);
  if (!first)
    throw new SetupError(`There is no site${site ? ` named ${site}` : ''}${door ? ' with a door' : ''} in ${folder}.`);
  return { site: first, line };
}

function chooseModel({ model }: TerminalOptions): Model | undefined {
  if (model !== undefined) return model ? new Model(model) : undefined;
  if (process.env.OPENAI_API_KEY) return new Model('openai:gpt-4.1');
  return process.env.ANTHROPIC_API_KEY ? new Model('anthropic:claude-sonnet-4-5') : undefined;
}

function scenarioFor(site: Site, line: Line, { from, slack }: TerminalOptions): Scenario {
  const people = line === 'door' ? { passes: [{ kind: 'name', value: DEMO_VISITOR }] } : { customers: [CUSTOMER] };
  const given = {
    name: 'A call',
    world: { ...people, slack },
    call: { line, from: from || undefined },
    script: [],
    rubric: 'None',
  };
  return { ...scenarioShape.parse(given), category: '', siteDir: site.dir, source: 'foyer call' };
}

async function talk(model: Model, conversation: Conversation, ask: Ask): Promise<void> {
  const assistant = new ModelAssistant(model, conversation);
  while (!conversation.ending) {
    const words = await ask('Caller     ');
    if (words === undefined || words === 'q') return;
    if (!words) continue;
    await assistant
      .hear(words)
      .catch((error) => (error instanceof UnplayableStep ? console.log(plain(error.message)) : Promise.reject(error)));
  }
}

/** The caller's own words are already on the screen. */
function printTurn(turn: Turn): void {
  if (turn.who !== 'caller') console.log(showTurn(turn));
  if (turn.who === 'tool') for (const text of showResult(turn.result)) console.log(`${' '.repeat(13)}${text}`);
}

function showStored({ call, customers, appointments, callbacks, door_log }: Stored): string[] {
  return [
    `Outcome: ${call.outcome}`,
    ...customers
      .filter(({ source }) => source === 'call')
      .map(({ name, phone, email }) => `New customer: ${[name, phone, email].filter(Boolean).join(', ')}`),
    ...appointments.map(
      ({ service, start_time, status, customer_name }) =>
        `Appointment: ${service} for ${customer_name}, ${start_time}, ${status}`,
    ),
    ...callbacks.map(({ team, phone, due_at }) => `Callback: ${team} rings ${phone} by ${due_at}`),
    ...(door_log?.decision ? [`Door log: ${door_log.decision} (${door_log.reason})`] : []),
  ].map(plain);
}

export async function callInTerminal(options: TerminalOptions): Promise<void> {
  const { site, line } = findSite(options);
  const model = chooseModel(options);
  const scenario = { ...scenarioFor(site, line, options), edits: await editsOf(options, site.id) };
  console.log(plain(`Calling the ${line} of a scratch copy of ${site.name}. Nothing real is booked, opened or sent.`));
  console.log(
    model
      ? `${model.name} plays the assistant. Type what you say; q hangs up.`
      : "You make the model's moves. With OPENAI_API_KEY or ANTHROPIC_API_KEY set, a model would.",
  );
  await withStage(async (stage) => {
    stage.world.clock.set(new Date());
    const scene = new Scene(stage, scenario, stage.build(scenario));
    await scene.begin();
    const { conversation } = scene;
    console.log(
      line === 'door'
        ? `${DEMO_VISITOR} is expected, and today's word is "${scene.word}".\n`
        : `${CUSTOMER.name} is a customer (${CUSTOMER.email}); --from ${CUSTOMER.phone} calls as her, and --door rings a door.\n`,
    );
    conversation.transcript.forEach(printTurn);
    conversation.onTurn = printTurn;
    await inTerminal((ask) => (model ? talk(model, conversation, ask) : pickTools(conversation, ask))).finally(() =>
      scene.finish(),
    );
    if (scene.openings > conversation.tones.length)
      console.log(showTurn({ who: 'line', words: 'The relay was asked to open the door.' }));
    console.log(`\n${showStored(await readStored(scene)).join('\n')}`);
  });
}
