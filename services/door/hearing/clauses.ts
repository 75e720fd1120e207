import { phraseAt, type Role } from './phrases.ts';
import { isPin, type Token } from './tokens.ts';

/** Whose name a clause would be: after "I'm", after "it's", on its own, after "I have", or after "to see". */
export type Voice = 'self' | 'intro' | 'bare' | 'led' | 'other';

/** Positions among the tokens. */
export interface Span {
  from: number;
  to: number;
}

export interface Phrase extends Span {
  role: Role;
}

export interface Clause extends Span {
  /** Where the filler just before it starts. */
  lead: number;
  /** Where the first filler inside it starts. */
  filler?: number;
  voice: Voice;
}

export interface Speech {
  tokens: Token[];
  words: string[];
  /** Those that could be a pass. The host in "to see Bob" is not among them, and so costs no guess. */
  clauses: Clause[];
  phrases: Phrase[];
}

const TAKES_OBJECT = new Set<Role>(['other', 'doubt', 'verb']);
const TAKES_ANSWER = new Set<Role>(['self', 'intro', 'offer', 'choice', 'unreal']);

function voiceAfter(voice: Voice, role: Role): Voice {
  if (role === 'self') return 'self';
  if (voice === 'other' || role === 'unreal' || TAKES_OBJECT.has(role)) return 'other';
  if (role === 'intro') return 'intro';
  if (role === 'lead') return 'led';
  // "I'm sorry, Katie Marshall sent me" introduces nobody.
  return role === 'offer' || (voice === 'self' && role !== 'joiner') ? 'bare' : voice;
}

/** A speaker has one name, so after "I'm picking up," comes someone else's. */
function voiceAfterClause(voice: Voice): Voice {
  return voice === 'self' || voice === 'other' ? 'other' : 'led';
}

/** "Katie, Katie Marshall" and "tiger, tiger" are one clause, said in the voice of the false start. */
function withoutFalseStarts(clauses: Clause[], words: string[]): Clause[] {
  const kept: Clause[] = [];
  for (const clause of clauses) {
    const start = kept.at(-1);
    const isRepeated =
      start?.to === clause.from &&
      start.to === start.from + 1 &&
      words.slice(clause.from, clause.to).includes(words[start.from] as string);
    if (isRepeated) kept.splice(-1, 1, { ...clause, lead: start.from, voice: start.voice });
    else kept.push(clause);
  }
  return kept;
}

/** Splits at punctuation, at stock phrases and after a PIN. */
export function splitClauses(tokens: Token[]): Speech {
  const words = tokens.map(({ text }) => text);
  const clauses: Clause[] = [];
  const phrases: Phrase[] = [];
  let open: Clause | undefined;
  let voice: Voice = 'bare';
  let lead: number | undefined;
  let isObject = false;
  for (let at = 0; at < tokens.length; ) {
    const { afterPause, text } = tokens[at] as Token;
    const { role, length } = phraseAt(words, at);
    const isFiller = role === 'filler' || role === 'lead';
    if (afterPause) [open, lead, isObject] = [undefined, undefined, false];
    if (text === words[at - 1]) open = undefined;
    if (role) phrases.push({ role, from: at, to: at + length });
    if (role === undefined) {
      if (!open || (isObject && isPin(text))) {
        open = { lead: lead ?? at, from: at, to: at, voice };
        if (!isObject || isPin(text)) clauses.push(open);
        voice = voiceAfterClause(voice);
      }
      open.to = at + length;
      if (isPin(text)) open = undefined;
    } else if (isFiller && open) {
      open.filler ??= at;
      open.to = at + length;
    } else {
      isObject = TAKES_OBJECT.has(role) || (isObject && !TAKES_ANSWER.has(role));
      voice = voiceAfter(voice, role);
      open = undefined;
    }
    lead = isFiller || role === 'joiner' ? at : undefined;
    at += length;
  }
  return { tokens, words, clauses: withoutFalseStarts(clauses, words), phrases };
}
