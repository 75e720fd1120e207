import { hash } from 'node:crypto';
import { guessesIn } from '#services/door/hearing/guesses.ts';
import { PassList } from '#services/door/hearing/pass-list.ts';
import { GUESSES_PER_CALL, MAX_UTTERANCE } from '#services/door/rules/limits.ts';

/** What a recogniser heard when someone read out a name. Attempt 0 is the first. */
export interface NameTurn {
  attempt: number;
  truth: string;
  heard: string;
}

export interface NameFigures {
  people: number;
  /** The share of first attempts that open the door for the speaker's own pass. */
  accepted: number;
  /** The share of all utterances that open it when the list holds 20 other people. */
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

/** Whose passes an utterance would open the door on. */
function matchesOf(heard: string, passes: PassList): Set<string> {
  const guesses = heard.length > MAX_UTTERANCE ? [] : guessesIn(heard, passes).slice(0, GUESSES_PER_CALL);
  return new Set(guesses.flatMap((guess) => passes.match(guess)));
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

export function measureNames(turns: NameTurn[]): NameFigures {
  const people = [...new Set(turns.map(({ truth }) => truth))];
  const passes = new PassList().add(people.map((value) => ({ id: value, kind: 'name', value })));
  const results = turns.map(({ attempt, truth, heard }) => {
    const matches = matchesOf(heard, passes);
    return { attempt, own: Number(matches.delete(truth)), others: matches.size };
  });
  return {
    people: people.length,
    accepted: mean(results.filter(({ attempt }) => attempt === 0).map(({ own }) => own)),
    wronglyOpened: mean(results.map(({ others }) => chanceOfOpening(others, people.length - 1))),
  };
}
