import { phraseAt } from './roles.ts';
import { isPin, type Token } from './tokens.ts';

/** Positions among the tokens. */
export interface Clause {
  from: number;
  to: number;
  /** Where the dropped phrase just before it starts. */
  lead: number;
  /** Where the first filler inside it starts. */
  filler?: number;
  /** It was given as a word or a PIN: "the word is tiger". */
  offered: boolean;
}

/** "Katie, Katie Marshall" and "tiger, tiger" are one clause. */
function withoutFalseStarts(clauses: Clause[], words: string[]): Clause[] {
  const kept: Clause[] = [];
  for (const clause of clauses) {
    const start = kept.at(-1);
    const isRepeated =
      start?.to === clause.from &&
      start.to === start.from + 1 &&
      words.slice(clause.from, clause.to).includes(words[start.from] as string);
    if (isRepeated) kept.splice(-1, 1, { ...clause, lead: start.from });
    else kept.push(clause);
  }
  return kept;
}

/**
 * Splits at punctuation, at stock phrases and after a PIN, and gives the clauses that could be a pass. The host in
 * "to see Bob" is not among them, and so costs no guess.
 */
export function splitClauses(tokens: Token[]): Clause[] {
  const words = tokens.map(({ text }) => text);
  const clauses: Clause[] = [];
  let open: Clause | undefined;
  let lead: number | undefined;
  let isAboutOther = false;
  let offered = false;
  for (let at = 0; at < tokens.length; ) {
    const { afterPause, text } = tokens[at] as Token;
    const { role, length } = phraseAt(words, at);
    const isFiller = role === 'filler' || role === 'greeting';
    const turns = role === 'introduction' || role === 'secret' || role === 'turn';
    if (afterPause) [open, lead, isAboutOther] = [undefined, undefined, false];
    if (text === words[at - 1]) open = undefined;
    if (isPin(text) && open && !isAboutOther && at > open.from) open = undefined;
    if (role === undefined) {
      if (!open || (isAboutOther && isPin(text))) {
        open = { lead: lead ?? at, from: at, to: at, offered };
        offered = false;
        if (!isAboutOther || isPin(text)) clauses.push(open);
      }
      open.to = at + length;
      if (isPin(text)) open = undefined;
    } else if (isFiller && open) {
      open.filler ??= at;
      open.to = at + length;
    } else {
      isAboutOther = role === 'other' || (isAboutOther && !turns);
      if (turns || role === 'other') offered = role === 'secret';
      open = undefined;
    }
    lead = role && role !== 'other' && !turns ? at : undefined;
    at += length;
  }
  return withoutFalseStarts(clauses, words);
}
