import { distance } from 'fastest-levenshtein';
import {
  type Heard,
  heardName,
  MAX_NAME_WORDS,
  sameName,
  spells,
  writtenKey,
  writtenName,
  writtenWords,
} from './names.ts';
import type { PassList } from './pass-list.ts';
import { phraseAt, ROLES, type Role } from './roles.ts';
import { isPin, type Token } from './tokens.ts';

const textsOf = (tokens: Token[]): string[] => tokens.map(({ text }) => text);

/** The tokens without the stock phrases that have one of these roles. */
function without(tokens: Token[], ...roles: Role[]): Token[] {
  const words = textsOf(tokens);
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length; ) {
    const { role, length } = phraseAt(words, at);
    if (!role || !roles.includes(role)) kept.push(...tokens.slice(at, at + length));
    at += length;
  }
  return kept;
}

/** The tokens, and what is left as each phrase with one of these roles is taken off the front. Oh may be a surname. */
function peeled(tokens: Token[], ...roles: Role[]): Token[][] {
  const { role, length } = phraseAt(textsOf(tokens), 0);
  return [tokens, ...(role && roles.includes(role) ? peeled(tokens.slice(length), ...roles) : [])];
}

/** Where a word is both said and spelled, as in "Katie, K A T I E, Marshall", keeps only one of the two. */
function eachOnce(tokens: Token[], keepsSpelling: boolean): Heard {
  const repeats = (word: Token, other?: Token): boolean =>
    !!other && !!other.spelled !== !!word.spelled && spells(other.text, word.text);
  const kept = tokens.filter(
    (word, at) => !!word.spelled === keepsSpelling || !(repeats(word, tokens[at - 1]) || repeats(word, tokens[at + 1])),
  );
  return { words: textsOf(kept), spelled: kept.some(({ spelled }) => spelled) ? 'all' : undefined };
}

/** "Katie Marshall, M A R S H A L L" says one name twice, and either may be the one that was heard right. */
function readingsOf(tokens: Token[]): Heard[] {
  // "Katie, Katie Marshall".
  const words = textsOf(tokens);
  const start = tokens.findIndex(({ spelled }) => spelled);
  if (start < 0) return [{ words: words.length > 2 ? [...new Set(words)] : words }];
  const [said, letters] = [words.slice(0, start), words.slice(start).join('')];
  const repeated = said.findIndex((word) => spells(letters, word));
  if (repeated >= 0) return [{ words: said }, { words: said.with(repeated, letters), spelled: 'all' }];
  if (said.length > 1 && letters.startsWith(said[0] as string))
    return [{ words: said }, { words: [letters], spelled: 'all' }];
  const asSpelled = eachOnce(tokens, true);
  return asSpelled.words.length < words.length ? [eachOnce(tokens, false), asSpelled] : [asSpelled];
}

/** A pause may fall in a spelling, or after every word. "Katie Marshall, FedEx" is two things. */
function isOneThing(tokens: Token[]): boolean {
  const words = textsOf(tokens);
  const pauses = tokens.filter(({ afterPause, text }, at) => afterPause && at > 0 && words.indexOf(text) === at);
  return pauses.length === 0 || pauses.length === tokens.length - 1 || tokens.some(({ spelled }) => spelled);
}

/** The readings of an utterance that is only a name, with at most a greeting, an introduction and "here". */
export function nameAlone(tokens: Token[], passes: PassList): Heard[] {
  if (tokens.length > MAX_NAME_WORDS * 2 || tokens.at(-1)?.asks) return [];
  const isInName = ({ text, possessive, asks }: Token, at: number, run: Token[]): boolean => {
    // A recogniser runs spelled letters together, and two of them often make a word.
    const isLetters = text.length <= (run.slice(0, at).some(({ spelled }) => spelled) ? 2 : 1);
    return !possessive && !asks && !isPin(text) && (isLetters || !ROLES.has(text) || passes.hasInAName(text));
  };
  const runs = peeled(tokens, 'greeting', 'introduction', 'padding', 'here').flatMap((rest) =>
    rest.flatMap((_, last) =>
      without(rest.slice(last + 1), 'greeting', 'here', 'padding').length > 0 ? [] : [rest.slice(0, last + 1)],
    ),
  );
  return runs
    .map((run) => (run.every(isInName) ? run : without(run, 'padding')))
    .filter((run) => run.length > 0 && run.length <= MAX_NAME_WORDS && run.every(isInName) && isOneThing(run))
    .flatMap(readingsOf);
}

/** Whether a reading is the model's `name`, with or without a title. */
export function agreesWith(name: string): (heard: Heard) => boolean {
  const words = writtenWords(name).slice(0, MAX_NAME_WORDS);
  const untitled = words.filter((word) => ROLES.get(word) !== 'padding');
  const given = [...new Set([words.join(' '), untitled.join(' ')])].map(writtenName);
  return ({ words, spelled }) =>
    given.some(
      (each) =>
        each.letters === words.join('') ||
        (words.length <= each.words.length + 2 && sameName(heardName(words), each, spelled)),
    );
}

/** Each run of words that comes straight after an introduction, and is no possessive. */
export function introduced(tokens: Token[]): Heard[] {
  const words = textsOf(tokens);
  const runs: Token[][] = [];
  for (let at = 0; at < tokens.length; ) {
    const { role, length } = phraseAt(words, at);
    at += length;
    if (role !== 'introduction') continue;
    const next = tokens.slice(at, at + MAX_NAME_WORDS * 2);
    for (const rest of [next, without(next, 'padding')])
      runs.push(...rest.slice(0, MAX_NAME_WORDS).map((_, last) => rest.slice(0, last + 1)));
  }
  return runs.filter((run) => !run.some(({ possessive }) => possessive)).flatMap(readingsOf);
}

// Fewer are a label, as in "Katie Marshall. FedEx."
const WORDS_IN_A_SENTENCE = 3;

/**
 * A name that is the whole first sentence answers the door's question, and so introduces the speaker. One that follows a
 * greeting may be whom they are greeting.
 */
function givenFirst(tokens: Token[], passes: PassList): Heard[] {
  const end = tokens.findIndex(({ stops, text }) => stops && ROLES.get(text) !== 'padding') + 1;
  if (tokens.length - end < WORDS_IN_A_SENTENCE || phraseAt(textsOf(tokens), 0).role === 'greeting') return [];
  return nameAlone(tokens.slice(0, end), passes);
}

/** The name that the speaker gives as their own, if it is the model's `name`. The rest of their words are not read. */
export function introducedAs(tokens: Token[], name: string, passes: PassList): Heard | undefined {
  const letters = writtenKey(name);
  const edits = ({ words }: Heard): number => distance(words.join(''), letters);
  return [...introduced(tokens), ...givenFirst(tokens, passes)]
    .sort((a, b) => edits(a) - edits(b))
    .find(agreesWith(name));
}

/** One half of a name by itself, with the other half from another attempt: a surname heard, then a first name spelled. */
export function joinAttempts(a: Heard, b: Heard): Heard[] {
  const join = ({ words, spelled }: Heard, other: Heard): Heard[] => {
    if (words.length > 1 && !spelled) return [];
    // A stray word may come before a spelling, or be its start.
    const halves = [...new Set([words.join(''), words.at(-1)])];
    return halves.flatMap((half = ''): Heard[] => [
      { words: [half, other.words.at(-1) ?? ''], spelled: spelled && 'first' },
      { words: [other.words[0] ?? '', half], spelled: spelled && 'last' },
    ]);
  };
  return [...join(a, b), ...join(b, a)];
}
