import { phraseAt } from './phrases.ts';
import { MIN_PIN_DIGITS, type Token, tokenize } from './tokens.ts';

export interface Reading {
  words: string[];
  /** Whether these words may be the speaker's own name. */
  ownName: boolean;
}

/** One clause. It has several readings, as a name or a pass may itself hold filler: An Nguyen, "tea for two". */
export type Guess = Reading[];

/** Whose name a clause would be. */
type Voice = 'self' | 'unclear' | 'other';

/** Positions among the tokens. `lead` is where the filler just before the clause starts. */
interface Clause {
  lead: number;
  from: number;
  to: number;
  voice: Voice;
}

export function isPin(word: string): boolean {
  return word.length >= MIN_PIN_DIGITS && /^\d+$/.test(word);
}

function splitClauses(tokens: Token[], words: string[]): { clauses: Clause[]; doubts: number[] } {
  const clauses: Clause[] = [];
  const doubts: number[] = [];
  let open: Clause | undefined;
  let voice: Voice = 'unclear';
  let lead: number | undefined;
  // The host in "to see Bob" is not offered as a pass, and costs no guess.
  let isObject = false;
  for (let at = 0; at < tokens.length; ) {
    const { afterPause, text } = tokens[at] as Token;
    const { role, length } = phraseAt(words, at);
    if (afterPause) [open, lead, isObject] = [undefined, undefined, false];
    if (role === undefined || (role === 'filler' && open)) {
      if (!open || (isObject && isPin(text))) {
        open = { lead: lead ?? at, from: at, to: at, voice };
        if (!isObject || isPin(text)) clauses.push(open);
        // A speaker has one name, so after "I'm picking up," comes someone else's.
        if (voice === 'self') voice = 'other';
      }
      open.to = at + length;
      if (isPin(text)) open = undefined;
    } else {
      if (role === 'doubt') doubts.push(at);
      if (role === 'self' || role === 'offer') isObject = false;
      if (role === 'other' || role === 'doubt') isObject = true;
      // An offer that cuts into a clause is part of it: "my friend's name is".
      if (isObject || (role === 'offer' && open)) voice = 'other';
      if (role === 'self') voice = 'self';
      open = undefined;
    }
    lead = role === 'filler' ? at : undefined;
    at += length;
  }
  // "Katie Marshall is who I came to see" and "Katie Marshall, please" ask for her.
  const asksFor = words.at(-1) === 'please' && clauses.at(-1)?.to === words.length - 1;
  if (asksFor || /^(?:see|meet|for)$/.test(words.at(-1) ?? '')) doubts.push(words.length - 1);
  return { clauses, doubts };
}

/** The clauses of an utterance that could be a pass, in order, without their filler. */
export function guessesIn(utterance: string): Guess[] {
  const tokens = tokenize(utterance);
  const words = tokens.map(({ text }) => text);
  const { clauses, doubts } = splitClauses(tokens, words);

  function read(from: number, to: number, voice: Voice): Reading {
    const undoubted = voice === 'unclear' && doubts.every((at) => from <= at && at < to);
    return { words: words.slice(from, to), ownName: (voice === 'self' || undoubted) && !tokens[to - 1]?.possessive };
  }

  return clauses.map(({ lead, from, to, voice }, at) => {
    const pause = tokens.findIndex(({ afterPause }, place) => afterPause && place >= to);
    const breathEnd = pause < 0 ? tokens.length : pause;
    const guess = [read(from, to, voice)];
    if (lead < from) guess.push(read(lead, to, voice));
    if (breathEnd > to) guess.push(read(from, breathEnd, voice));
    // A recogniser may put a pause inside a name: "Katie. Marshall."
    const before = clauses[at - 1];
    if (before && before.from === from - 1 && to === from + 1) guess.push(read(before.from, to, before.voice));
    return guess;
  });
}
