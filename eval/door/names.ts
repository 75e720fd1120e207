import { hash } from 'node:crypto';
import { opensOn, rosterOf } from './call.ts';

/** What a recogniser heard when someone read out a name. Attempt 0 is the first. */
export interface NameTurn {
  attempt: number;
  truth: string;
  heard: string;
}

export interface NameFigures {
  people: number;
  calls: number;
  /** The shares of calls that the speaker's own pass opens at the first attempt, and within three. */
  atFirst: number;
  withinThree: number;
  /** The share of calls that open the door when the list holds 20 other people. */
  wronglyOpened: number;
}

const OTHERS = 20;

export function readNameTurns(tsv: string): NameTurn[] {
  const rows = tsv.split(/\r?\n/).slice(1).filter(Boolean);
  return rows
    .map((row) => row.split('\t'))
    .map(([attempt, truth = '', heard = '']) => ({ attempt: Number(attempt), truth, heard }));
}

/** The rules were written looking only at the people in this half. */
export function isInTuningHalf({ truth }: NameTurn): boolean {
  return hash('sha256', truth, 'buffer').readUInt8(0) % 2 === 0;
}

/** The chance that a random list of 20 holds at least one of the people who match. It needs no sampling. */
function chanceOfOpening(matching: number, others: number): number {
  let none = 1;
  for (let drawn = 0; drawn < OTHERS; drawn++) none *= Math.max(0, 1 - matching / (others - drawn));
  return 1 - none;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** No model's `name` is given, so nothing is vetoed, and a name inside a sentence opens nothing. */
export function measureNames(turns: NameTurn[]): NameFigures {
  const people = [...new Set(turns.map(({ truth }) => truth))];
  const everyone = rosterOf(people);
  const starts = turns.flatMap(({ attempt }, at) => (attempt === 0 ? [at] : []));
  const results = starts.map((start, at) => {
    const { truth } = turns[start] as NameTurn;
    const claims = turns.slice(start, starts[at + 1]).map(({ heard }) => ({ utterance: heard }));
    const others = new Set(opensOn(claims, everyone).flat());
    others.delete(truth);
    return { openedAt: opensOn(claims, rosterOf([truth])).findIndex((ids) => ids.length > 0), others: others.size };
  });
  return {
    people: people.length,
    calls: results.length,
    atFirst: mean(results.map(({ openedAt }) => Number(openedAt === 0))),
    withinThree: mean(results.map(({ openedAt }) => Number(openedAt >= 0))),
    wronglyOpened: mean(results.map(({ others }) => chanceOfOpening(others, people.length - 1))),
  };
}
