import { hash } from 'node:crypto';
import { guessesIn } from '#services/door/hearing/guesses.ts';
import { type Listed, listed, matchGuess } from '#services/door/hearing/match.ts';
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

function countMatches(heard: string, passes: Listed[]): number {
  const guesses = heard.length > MAX_UTTERANCE ? [] : guessesIn(heard).slice(0, GUESSES_PER_CALL);
  return new Set(guesses.flatMap((guess) => matchGuess(guess, passes))).size;
}

/** The chance that a random list of 20 holds at least one of the people who match. It needs no sampling. */
function chanceOfOpening(matching: number, others: number): number {
  let none = 1;
  for (let drawn = 0; drawn < OTHERS; drawn++) none *= Math.max(0, 1 - matching / (others - drawn));
  return 1 - none;
}

export function measureNames(turns: NameTurn[]): NameFigures {
  const people = [...new Set(turns.map(({ truth }) => truth))].map((value) =>
    listed({ id: value, kind: 'name', value }),
  );
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  const matches = ({ truth, heard }: NameTurn, own: boolean): number =>
    countMatches(
      heard,
      people.filter(({ id }) => (id === truth) === own),
    );
  return {
    people: people.length,
    accepted: mean(turns.filter(({ attempt }) => attempt === 0).map((turn) => matches(turn, true))),
    wronglyOpened: mean(turns.map((turn) => chanceOfOpening(matches(turn, false), people.length - 1))),
  };
}
