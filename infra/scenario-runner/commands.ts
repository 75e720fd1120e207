import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import type { OwnerEdits } from '#libs/contracts/settings.ts';
import { plain } from '../cli/print.ts';
import { editsOf } from '../site-files/in-force.ts';
import { ownScenarios, sampleScenarios } from './read-scenarios.ts';
import { reportOf } from './report.ts';
import { type Player, type Run, runScenarios } from './run.ts';
import type { Scenario } from './scenario.ts';
import { scripted } from './scripted.ts';
import { showReport, showTotals } from './show-report.ts';
import { simulationOf, whyNotExported } from './simulations.ts';
import { withStage } from './stage.ts';

interface Selection {
  data: string;
  sites?: string;
  site?: string;
  samples?: boolean;
  only?: string;
  runs: number;
}

export interface EvalOptions extends Selection {
  model?: string;
  caller?: string;
  grader?: string;
  atOnce: number;
  verbose?: boolean;
  json?: boolean;
}

/** The owner's scenarios. With none but the personas that only a model can play, and no site asked for, Foyer's own. */
async function select(selection: Selection, needs: Player['needs']): Promise<Scenario[]> {
  const { data, sites, site, samples, only = '' } = selection;
  const found = samples ? [] : ownScenarios(sites ?? 'sites', site);
  const areUnplayable = found.length > 0 && !site && !sites && found.every((each) => each.business && !each[needs]);
  if (areUnplayable) console.error(`Your ${found.length} personas need a model: foyer eval --model openai:gpt-4.1`);
  const own = areUnplayable ? [] : found;
  if (own.length === 0 && !samples && (site || sites)) {
    const folder = join(sites ?? 'sites', site ?? '<site>', 'scenarios');
    throw new SetupError(
      `There are no scenarios in ${folder}. Add a .yaml file there, or pass --samples for Foyer's own.`,
    );
  }
  const all = own.length > 0 ? own : sampleScenarios();
  const chosen = all.filter(({ name, category, source }) =>
    `${parse(source).name} ${category} ${name}`.toLowerCase().includes(only.toLowerCase()),
  );
  if (chosen.length === 0) throw new SetupError(`No scenario has "${only}" in its name, category or file's name.`);
  const ids = [
    ...new Set(
      chosen.map(({ siteDir, business }) => (business ? `the sample ${business} business` : basename(siteDir))),
    ),
  ].join(', ');
  console.error(`${own.length > 0 ? 'Your' : "Foyer's own"} scenarios, on scratch copies of ${ids}.`);
  if (own.length === 0) return chosen;
  const edits = new Map<string, OwnerEdits>();
  for (const { siteDir } of chosen)
    if (!edits.has(siteDir)) edits.set(siteDir, await editsOf({ data }, basename(siteDir)));
  return chosen.map((scenario) => ({ ...scenario, edits: edits.get(scenario.siteDir) }));
}

async function playerFor({ model, caller, grader, runs, atOnce }: EvalOptions): Promise<Player> {
  if (!model && (caller || grader)) throw new SetupError('--caller and --grader go with --model.');
  if (!model) return scripted;
  const [{ Model }, { live }] = await Promise.all([import('./models.ts'), import('./live.ts')]);
  const cast = {
    assistant: new Model(model),
    caller: new Model(caller ?? grader ?? model),
    grader: new Model(grader ?? model),
  };
  return live(cast, runs, atOnce);
}

function showProgress({ scene, problems }: Run, done: number, total: number): void {
  const count = `${String(done).padStart(String(total).length)}/${total}`;
  console.error(plain(`${count} ${problems.length === 0 ? 'pass' : 'FAIL'}  ${scene.scenario.name}`));
}

export async function evaluate(options: EvalOptions): Promise<void> {
  const player = await playerFor(options);
  const scenarios = await select(options, player.needs);
  const { needs } = player;
  const left = scenarios.filter((scenario) => !scenario[needs]).length;
  if (left === scenarios.length) {
    throw new SetupError(
      `None of these has a ${needs}. Add one, or run them ${options.model ? 'without' : 'with'} --model.`,
    );
  }
  if (left > 0) console.error(`Left out, with no ${needs}: ${left}.`);
  const report = reportOf(await withStage((stage) => runScenarios(stage, scenarios, player, showProgress)));
  console.log(options.json ? JSON.stringify(report, null, 2) : `\n${showReport(report, options.verbose)}`);
  if (options.model && !options.json) console.log(`\n${showTotals(report.totals)}`);
  process.exitCode = report.passed ? 0 : 1;
}

function slugOf({ siteDir, name }: Scenario): string {
  const words = `${basename(siteDir)} ${name}`.toLowerCase();
  return words.replace(/[^\p{L}\d]+/gu, '-').slice(0, 80);
}

export async function exportSimulations(options: Selection & { out: string }): Promise<void> {
  const graded = (await select(options, 'script')).filter(({ rubric }) => rubric);
  const skip = ({ name }: Scenario, why: string): void => console.error(plain(`Left out "${name}": ${why}.`));
  for (const scenario of graded) if (!scenario.script) skip(scenario, 'it has no script to take tool results from');
  const runs = (await withStage((stage) => runScenarios(stage, graded, scripted))).flatMap((outcome) => outcome.runs);

  const written = new Set<string>();
  for (const run of runs) {
    const { scenario } = run.scene;
    const why = whyNotExported(run);
    if (why) {
      skip(scenario, why);
      continue;
    }
    const slug = slugOf(scenario);
    const name = written.has(slug) ? `${slug}-${written.size}` : slug;
    written.add(name);
    mkdirSync(options.out, { recursive: true });
    writeFileSync(join(options.out, `${name}.json`), `${JSON.stringify(simulationOf(run, options.runs), null, 2)}\n`);
  }
  if (written.size === 0)
    throw new SetupError('Nothing was exported. A scenario needs a script that passes, and a rubric.');
  console.log(`Wrote ${written.size} to ${options.out}. POST each to https://api.vapi.ai/eval/simulation/run.`);
  process.exitCode = runs.some(({ problems }) => problems.length > 0) ? 1 : 0;
}
