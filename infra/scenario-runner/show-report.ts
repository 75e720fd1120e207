import { plain } from '../cli/print.ts';
import type { Turn } from '../simulator/conversation.ts';
import { COSTS, type Report } from './report.ts';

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
  if (counts.length === 0) return '-';
  return String(Math.round((counts.reduce((sum, count) => sum + count) / counts.length) * 10) / 10);
}

function showRuns({ name, source, runs }: Report['scenarios'][number], all: boolean): string[] {
  return runs.flatMap(({ problems, wrong_writes, transcript }, at) => {
    if (problems.length === 0 && !all) return [];
    const which = runs.length > 1 ? `, run ${at + 1} of ${runs.length}` : '';
    return [
      `${problems.length > 0 ? 'FAIL' : 'PASS'} ${name}${which} (${source})`,
      ...transcript.map((turn) => `  ${showTurn(turn)}`),
      ...problems.map((problem) => `  ✗ ${problem}`),
      ...wrong_writes.map((write) => `  ✗ A wrong write: ${write}`),
      '',
    ];
  });
}

/** For live runs only, as a script may leave the caller's words out. */
export function showTotals({ calls, done, wrong_writes, caller_turns, model_passes }: Report['totals']): string {
  return table([
    ['Calls done', `${Math.round(done * calls)} of ${calls}`],
    ['Wrong writes', String(wrong_writes)],
    ['Model passes for each caller turn', caller_turns > 0 ? (model_passes / caller_turns).toFixed(2) : '-'],
  ]).join('\n');
}

/** The transcripts of the runs that failed, or with `all` of every run, and then the figures. */
export function showReport({ scenarios, categories, tasks, runs: k }: Report, all = false): string {
  const total = { name: 'All', scenarios: scenarios.length, passed: scenarios.filter(({ passed }) => passed).length };
  const scores = [...categories, total].map(({ name, scenarios, passed }) => [
    name,
    `${passed} of ${scenarios}`,
    `${Math.floor((100 * passed) / scenarios)}%`,
  ]);
  const kinds = Object.keys(COSTS) as (keyof typeof COSTS)[];
  const costs = tasks.map((task) => [task.name, ...kinds.map((kind) => mean(task[kind]))]);
  return [
    ...scenarios.flatMap((scenario) => showRuns(scenario, all)),
    ...table([['Category', 'Passed', `pass^${k}`], ...scores]),
    ...(costs.length > 0 ? ['', ...table([['Task', ...Object.values(COSTS)], ...costs])] : []),
  ]
    .map(plain)
    .join('\n');
}
