import { SetupError } from '#libs/config/setup-error.ts';
import { allFinished } from '#libs/service/all-finished.ts';
import { atLocal } from '#libs/time/zone.ts';
import { check } from './checks.ts';
import type { Scenario } from './scenario.ts';
import { Scene, UnplayableStep } from './scene.ts';
import type { Setting, Stage } from './stage.ts';
import { readRecords, readStored } from './stored.ts';
import { wrongWrites } from './wrong-writes.ts';

/** Whoever speaks for the assistant and the caller: a script, or models. */
export interface Player {
  /** What a scenario must have to be played. */
  needs: 'script' | 'rubric';
  runs: number;
  atOnce: number;
  /** Plays the call, and adds what went wrong to `problems`. */
  play(scene: Scene, problems: string[]): Promise<void>;
}

export interface Run {
  scene: Scene;
  /** Empty if it passed. */
  problems: string[];
  wrongWrites: string[];
}

export interface Outcome {
  scenario: Scenario;
  runs: Run[];
}

/** A run that is yet to be played. */
interface Take {
  outcome: Outcome;
  setting: Setting;
}

interface Batch {
  start: Date;
  takes: Take[];
  isAlone: boolean;
}

/** A clock with no offset is the site's own time. */
function startOf(clock: string, zone: string): Date {
  if (/(Z|[+-]\d\d:\d\d)$/.test(clock)) return new Date(clock);
  return atLocal(clock.slice(0, 10), Number(clock.slice(11, 13)) * 60 + Number(clock.slice(14, 16)), zone);
}

/** Moving the clock, or locking a table to break it, would be felt by the others on the stage. */
function mustRunAlone({ world, script = [] }: Scenario): boolean {
  return world.broken.length > 0 || script.some(({ wait, meanwhile }) => wait || meanwhile?.broken.length);
}

/** The stage has one clock, so only takes that start at the same moment run together. */
function inBatches(takes: Take[], size: number): Batch[] {
  const batches: Batch[] = [];
  for (const take of takes) {
    const { scenario } = take.outcome;
    const start = startOf(scenario.world.clock, take.setting.site.timezone);
    // The first finds no connection open and nothing loaded, so it goes ahead unless all were asked for at once.
    const isAlone = (take === takes[0] && size < takes.length) || mustRunAlone(scenario);
    const hasRoom = (batch: Batch): boolean => !batch.isAlone && batch.takes.length < size && +batch.start === +start;
    const shared = isAlone ? undefined : batches.find(hasRoom);
    if (shared) shared.takes.push(take);
    else batches.push({ start, takes: [take], isAlone });
  }
  return batches;
}

async function runScene(scene: Scene, player: Player): Promise<Run> {
  const problems: string[] = [];
  const run: Run = { scene, problems, wrongWrites: [] };
  const note = (error: unknown): void => {
    if (error instanceof SetupError) throw error;
    problems.push(error instanceof UnplayableStep ? error.message : String(error));
  };
  try {
    const before = await scene.work(() => scene.begin().then(() => readRecords(scene)));
    await player
      .play(scene, problems)
      .catch(note)
      .finally(() => scene.work(() => scene.finish()));
    const stored = await scene.work(() => readStored(scene));
    problems.push(...check(scene, stored));
    run.wrongWrites = wrongWrites(scene, before, stored);
  } catch (error) {
    note(error);
  }
  if (problems.length > 0) problems.push(...new Set(scene.loggedErrors));
  return run;
}

/** Runs the scenarios that the player can play. Every site is built first, so that a bad one stops it at once. */
export async function runScenarios(
  stage: Stage,
  scenarios: Scenario[],
  player: Player,
  onRun: (run: Run, done: number, total: number) => void = () => {},
): Promise<Outcome[]> {
  const outcomes = scenarios
    .filter((scenario) => scenario[player.needs])
    .map((scenario): Outcome => ({ scenario, runs: [] }));
  const takes = outcomes.flatMap((outcome) =>
    Array.from({ length: player.runs }, () => ({ outcome, setting: stage.build(outcome.scenario) })),
  );
  let done = 0;
  for (const batch of inBatches(takes, player.atOnce)) {
    stage.world.clock.set(batch.start);
    const running = batch.takes.map(async ({ outcome, setting }) => {
      const run = await runScene(new Scene(stage, outcome.scenario, setting), player);
      if (stage.isInterrupted) throw new SetupError('Stopped before the end.');
      outcome.runs.push(run);
      onRun(run, ++done, takes.length);
    });
    // If one throws, the others still end before the stage is taken down.
    await allFinished(running).finally(() => stage.world.clock.resume());
  }
  return outcomes;
}
