import type { Clause, Span, Speech } from './clauses.ts';
import type { Role } from './phrases.ts';

const DOUBTS = new Set<Role>(['doubt', 'choice', 'unreal']);
const IDLE = new Set<Role>(['filler', 'joiner', 'aside']);

// The most words between "say" and the name, as in "say hi, my name is".
const INTRODUCTION = 4;

/** The last word before any "please" or "thanks". */
function lastWord({ words, phrases }: Speech): string {
  let end = words.length;
  for (const { role, from, to } of phrases.toReversed())
    if (to === end && IDLE.has(role) && words[from] !== 'no') end = from;
  return words[end - 1] ?? '';
}

/** "Katie Marshall's guest", "no Katie Marshall", "do you think I'm Katie Marshall", "Katie Marshall sent me". */
function isDisowned(speech: Speech, { from, to }: Span): boolean {
  const { tokens, words, phrases } = speech;
  if (tokens[to - 1]?.possessive) return true;
  if (words[from - 1] === 'no' && !tokens[from]?.afterPause) return true;
  if (/^(?:no|not|kidding|joking)$/.test(lastWord(speech))) return true;
  return phrases.some((phrase) =>
    phrase.role === 'unreal'
      ? phrase.to <= from && from - phrase.to <= INTRODUCTION
      : phrase.role === 'verb' && phrase.from === to,
  );
}

/** "Katie Marshall, please", "Katie Marshall, in today?" and "it's Katie Marshall I want" ask for her. */
function isAskedFor(speech: Speech, { to }: Span): boolean {
  const { tokens, words } = speech;
  const isRequest = words.some((word) => /^(?:can|could|would)$/.test(word));
  if (!isRequest && tokens.slice(to).some(({ asks }) => asks)) return true;
  if (words[to] === 'please' && lastWord(speech) === words[to - 1]) return true;
  return /^(?:see|meet|for|with|want|need|find)$/.test(lastWord(speech));
}

/** "Hi Katie Marshall, it's Bob". */
function hasRival({ words, clauses }: Speech, { from, to }: Span): boolean {
  const name = words.slice(from, to).join('');
  return clauses.some(
    (clause) =>
      clause.from >= to &&
      (clause.voice === 'self' || clause.voice === 'intro') &&
      !name.includes(words.slice(clause.from, clause.to).join('')),
  );
}

/** Whether some words, starting with a clause, may be the speaker's own name. In doubt, they are not. */
export function isOwnName(speech: Speech, clause: Clause, span: Span): boolean {
  const { words, clauses, phrases } = speech;
  const { voice } = clause;
  if (voice === 'led' || voice === 'other' || isDisowned(speech, span)) return false;
  if (voice === 'self') return true;
  // The surname in "Lin He" casts no doubt.
  const around = phrases.filter(({ from }) => span.to - span.from > 2 || from < span.from || from >= span.to);
  if (around.some(({ role }) => DOUBTS.has(role)) || isAskedFor(speech, span) || hasRival(speech, span)) return false;
  const verbs = around.filter(({ role }) => role === 'verb');
  // In "it's Katie Marshall, Bob is expecting me", the "is" cannot be hers.
  if (voice === 'intro') return verbs.every(({ from }) => words[from] === 'is');
  // With nothing to introduce it, a name must come first, and must not be what the sentence is about.
  const isSubject = /^(?:and i|my)\b/.test(words.slice(span.to).join(' '));
  return clause === clauses[0] && !isSubject && verbs.length === 0;
}
