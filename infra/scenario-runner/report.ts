import { plain } from '../cli/print.ts';
import type { Turn } from '../simulator/conversation.ts';
import type { Outcome } from './run.ts';

export interface Report {
  passed: boolean;
  /** How many times each scenario ran: the k of pass^k. */
  runs: number;
  /** `passed` counts the scenarios that passed every run. */
  categories: { name: string; scenarios: number; passed: number }[];
  /** Foyer's tool calls in each passing run of a scenario that names the task. */
  tasks: { name: string; tool_calls: number[] }[];
  scenarios: {
    name: string;
    category: string;
    source: string;
    passed: boolean;
    runs: { problems: string[]; transcript: Turn[] }[];
  }[];
}

export function reportOf(outcomes: Outcome[]): Report {
  const scenarios = outcomes.map(({ scenario: { name, category, source }, runs }) => ({
    name,
    category,
    source,
    passed: runs.every(({ problems }) => problems.length === 0),
    runs: runs.map(({ problems, scene }) => ({ problems, transcript: scene.conversation.transcript })),
  }));
  const categories = [...new Set(scenarios.map(({ category }) => category))].map((name) => {
    const members = scenarios.filter(({ category }) => category === name);
    return { name, scenarios: members.length, passed: members.filter(({ passed }) => passed).length };
  });
  const tasks = [...new Set(outcomes.flatMap(({ scenario }) => scenario.task ?? []))].map((name) => {
    const runs = outcomes.flatMap(({ scenario, runs }) => (scenario.task === name ? runs : []));
    const good = runs.filter(({ problems }) => problems.length === 0);
    return {
      name,
      tool_calls: good.map(({ scene }) => scene.conversation.toolUses.filter(({ served }) => served).length),
    };
  });
  return {
    passed: scenarios.every(({ passed }) => passed),
    runs: outcomes[0]?.runs.length ?? 0,
    categories,
    tasks,
    scenarios,
  };
}

const SPEAKERS = { caller: 'Caller', assistant: 'Assistant', line: '', tool: '' };

export function showTurn(turn: Turn): string {
  const label = SPEAKERS[turn.who].padEnd(11);
  if (turn.who === 'tool') return plain(`${label}[${turn.name} ${JSON.stringify(turn.args)} → ${turn.result.status}]`);
  return plain(label + (turn.who === 'line' ? `[${turn.words}]` : turn.words));
}

function table(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row.map((cell, at) => (at === 0 ? cell.padEnd(width(0)) : cell.padStart(width(at)))).join('  '),
  );
}

function mean(counts: number[]): string {
  if (counts.length === 0) return 'no run passed';
  return String(Math.round((counts.reduce((sum, count) => sum + count) / counts.length) * 10) / 10);
}

function showRuns({ name, source, runs }: Report['scenarios'][number], all: boolean): string[] {
  return runs.flatMap(({ problems, transcript }, at) => {
    if (problems.length === 0 && !all) return [];
    const which = runs.length > 1 ? `, run ${at + 1} of ${runs.length}` : '';
    return [
      `${problems.length > 0 ? 'FAIL' : 'PASS'} ${name}${which} (${source})`,
      ...transcript.map((turn) => `  ${showTurn(turn)}`),
      ...problems.map((problem) => `  ✗ ${problem}`),
      '',
    ];
  });
}

/** The transcripts of the runs that failed, or with `all` of every run, and then the figures. */
export function showReport({ scenarios, categories, tasks, runs: k }: Report, all = false): string {
  const total = { name: 'All', scenarios: scenarios.length, passed: scenarios.filter(({ passed }) => passed).length };
  const scores = [...categories, total].map(({ name, scenarios, passed }) => [
    name,
    `${passed} of ${scenarios}`,
    `${Math.floor((100 * passed) / scenarios)}%`,
  ]);
  const costs = tasks.map(({ name, tool_calls }) => [name, mean(tool_calls)]);
  return [
    ...scenarios.flatMap((scenario) => showRuns(scenario, all)),
    ...table([['Category', 'Passed', `pass^${k}`], ...scores]),
    ...(costs.length > 0 ? ['', ...table([['Task', 'Tool calls'], ...costs])] : []),
  ]
    .map(plain)
    .join('\n');
}
