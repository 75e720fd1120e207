import { readFileSync } from 'node:fs';
import { opensOn, rosterOf } from './call.ts';

/** A visitor's first words, about someone who has a pass. `again` is their answer when asked for their name alone. */
export interface Utterance {
  pass: string;
  utterance: string;
  again: string;
}

/** The model's `name` for each utterance, from the door's prompt alone. */
export const MODEL_NAMES = new URL('model-names.tsv', import.meta.url);

export function readRows(file: URL): string[][] {
  const lines = readFileSync(file, 'utf8').split(/\r?\n/).slice(1);
  return lines.filter(Boolean).map((line) => line.split('\t'));
}

/** How many introductions open at the first try and by the second, and which mentions open at all. */
export function measureUtterances(nameFor: (said: Utterance) => string | undefined): {
  atFirst: number;
  bySecond: number;
  mentions: string[];
} {
  const results = readRows(new URL('utterances.tsv', import.meta.url)).map(
    ([kind, , pass = '', utterance = '', again = '']) => {
      const turns = [{ utterance, name: nameFor({ pass, utterance, again }) }, { utterance: again }];
      return { kind, utterance, openedAt: opensOn(turns, rosterOf([pass])).findIndex((ids) => ids.length > 0) };
    },
  );
  const opened = (kind: string) => results.filter((each) => each.kind === kind && each.openedAt >= 0);
  return {
    atFirst: opened('introduction').filter(({ openedAt }) => openedAt === 0).length,
    bySecond: opened('introduction').length,
    mentions: opened('mention').map(({ utterance }) => utterance),
  };
}
