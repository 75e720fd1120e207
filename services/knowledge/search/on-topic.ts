import type { Choice } from './choose.ts';
import { lookUp } from './dictionary.ts';
import type { Lead, PassageIndex } from './passage-index.ts';
import { isUniversal, type Subject } from './subjects.ts';
import type { Term } from './terms.ts';

// What each sign adds to the log odds that the passages answer a question: a logistic regression on
// eval/knowledge/tuning.
const START = -1.15;
const PER_LOG_OF_SCORE = 1.9;
const PHRASE_ANSWERED = 2;
const NOTHING_DOUBTFUL = 1.8;
// Words such as "how much" raise the score of any question.
const ASPECT = -0.55;
const NOT_IN_THE_FILES = -0.85;
const ANOTHER_TRADE = -1.5;
const SMALL_TALK = -3.6;

const IN_A_PHRASE = 0.5;
// The least relevance that makes a trade the business's own, and a neighbour of it.
const OWN_TRADE = 0.2;
const NEIGHBOURING_TRADE = 0.1;

export interface Asked {
  term: Term;
  leads: Lead[];
  /** It is the model's guess at the business's own word, so it never counts against the question. */
  guessed: boolean;
}

/** What a business's files make of a term that says what a question is about. */
interface Reading {
  /** A chosen passage has the term, or one of its subjects that fits this business. */
  answered: boolean;
  support: number;
  doubt: number;
}

function isAspect({ subjects }: Term): boolean {
  return subjects.some(({ list }) => list === 'aspects');
}

/** How much it counts against a question that the business never uses this term, and that it is not of its trade. */
function strangeness({ key, kind, subjects }: Term, nearlyAnswered: boolean): number {
  const lists = new Set(subjects.map(({ list }) => list));
  if (lists.size === 0) return lookUp(key).noun ? NOT_IN_THE_FILES : 0;
  if (lists.has('off-topic')) return kind === 'phrase' || lists.size === 1 ? SMALL_TALK : ANOTHER_TRADE;
  if (!lists.has('trades')) return 0;
  return lists.has('any-business') || nearlyAnswered ? NOT_IN_THE_FILES : ANOTHER_TRADE;
}

function read({ term, leads, guessed }: Asked, chosen: Choice[], index: PassageIndex): Reading {
  const isOwn = (subject: Subject): boolean => !isUniversal(subject) && index.relevance(subject) >= OWN_TRADE;
  const ways = leads.filter(({ scores }) => chosen.some(({ id }) => scores.has(id))).map(({ by }) => by);
  const subjects = ways.filter((by) => typeof by !== 'string');
  const bySubject = subjects.some((subject) => isUniversal(subject) || isOwn(subject));
  const answered = bySubject || ways.includes('itself');

  function doubt(): number {
    if (guessed || leads.some(({ by }) => by === 'itself')) return 0;
    if (term.subjects.some(isOwn)) return answered ? 0 : NOT_IN_THE_FILES;
    return strangeness(
      term,
      subjects.some((subject) => index.relevance(subject) >= NEIGHBOURING_TRADE),
    );
  }

  const weight = term.inPhrase ? IN_A_PHRASE : 1;
  const support = term.kind === 'phrase' && bySubject ? PHRASE_ANSWERED : 0;
  return { answered, support: weight * support, doubt: weight * doubt() };
}

/** Whether the chosen passages are about what was asked, or only share a word with it. */
export function isOnTopic(question: Asked[], chosen: Choice[], index: PassageIndex): boolean {
  const aspects = question.filter(({ term }) => isAspect(term));
  const topical = question.filter(({ term }) => !isAspect(term) && term.kind !== 'common');
  const readings = topical.map((asked) => read(asked, chosen, index));
  const total = (sign: 'support' | 'doubt'): number => readings.reduce((sum, reading) => sum + reading[sign], 0);
  // However well "can you fix" matches, it cannot make up for "my computer".
  if (total('doubt') <= ANOTHER_TRADE && !readings.some(({ answered }) => answered)) return false;
  const score = PER_LOG_OF_SCORE * Math.log1p(chosen[0]?.score ?? 0) + ASPECT * aspects.length;
  return START + score + total('support') + (total('doubt') || NOTHING_DOUBTFUL) > 0;
}
