import type { Conversation, Turn } from '../simulator/conversation.ts';
import type { Outcome, Run } from './run.ts';

export const COSTS = {
  caller_turns: 'Caller turns',
  model_passes: 'Model passes',
  tool_calls: 'Tool calls',
  words: 'Words',
};

export interface Report {
  passed: boolean;
  /** How many times each scenario ran: the k of pass^k. */
  runs: number;
  /** Over all runs. `done` is the share that passed, from 0 to 1. */
  totals: { calls: number; done: number; wrong_writes: number; caller_turns: number; model_passes: number };
  /** `passed` counts the scenarios that passed every run. */
  categories: { name: string; scenarios: number; passed: number }[];
  /** A count for each passing run of a scenario that names the task. `words` are the assistant's, greeting included. */
  tasks: ({ name: string } & Record<keyof typeof COSTS, number[]>)[];
  scenarios: {
    name: string;
    category: string;
    source: string;
    passed: boolean;
    runs: { problems: string[]; wrong_writes: string[]; model_passes: number; transcript: Turn[] }[];
  }[];
}

function spokenBy(who: 'caller' | 'assistant', { transcript }: Conversation): string[] {
  return transcript.flatMap((turn) => (turn.who === who ? turn.words : []));
}

function totalsOf(runs: Run[]): Report['totals'] {
  const sum = (count: (run: Run) => number): number => runs.reduce((total, run) => total + count(run), 0);
  return {
    calls: runs.length,
    done: runs.filter(({ problems }) => problems.length === 0).length / runs.length,
    wrong_writes: sum(({ wrongWrites }) => wrongWrites.length),
    caller_turns: sum(({ scene }) => spokenBy('caller', scene.conversation).length),
    model_passes: sum(({ scene }) => scene.conversation.passes),
  };
}

export function reportOf(outcomes: Outcome[]): Report {
  const scenarios = outcomes.map(({ scenario: { name, category, source }, runs }) => ({
    name,
    category,
    source,
    passed: runs.every(({ problems }) => problems.length === 0),
    runs: runs.map(({ problems, wrongWrites, scene }) => ({
      problems,
      wrong_writes: wrongWrites,
      model_passes: scene.conversation.passes,
      transcript: scene.conversation.transcript,
    })),
  }));
  const categories = [...new Set(scenarios.map(({ category }) => category))].map((name) => {
    const members = scenarios.filter(({ category }) => category === name);
    return { name, scenarios: members.length, passed: members.filter(({ passed }) => passed).length };
  });
  const tasks = [...new Set(outcomes.flatMap(({ scenario }) => scenario.task ?? []))].map((name) => {
    const runs = outcomes.flatMap(({ scenario, runs }) => (scenario.task === name ? runs : []));
    const good = runs.filter(({ problems }) => problems.length === 0).map(({ scene }) => scene.conversation);
    return {
      name,
      caller_turns: good.map((conversation) => spokenBy('caller', conversation).length),
      model_passes: good.map(({ passes }) => passes),
      tool_calls: good.map(({ toolUses }) => toolUses.filter(({ served }) => served).length),
      words: good.map((conversation) => spokenBy('assistant', conversation).join(' ').split(/\s+/).length),
    };
  });
  return {
    passed: scenarios.every(({ passed }) => passed),
    runs: outcomes[0]?.runs.length ?? 0,
    totals: totalsOf(outcomes.flatMap(({ runs }) => runs)),
    categories,
    tasks,
    scenarios,
  };
}
