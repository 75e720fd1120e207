import type { Choice } from './choose.ts';
import { lookUp } from './dictionary.ts';
import type { Lead, PassageIndex } from './passage-index.ts';
import { isUniversal, type Subject } from './subjects.ts';
import type { Term } from './terms.ts';

// What each sign adds to the log odds that the passages answer a question: a logistic regression on
// eval/knowledge/tuning.
const START = -0.7;
const PER_LOG_OF_SCORE = 1.65;
const EVERY_TERM_ANSWERED = 1.4;
const PHRASE_ANSWERED = 1.8;
// Words such as "how much" raise the score of any question.
const ASPECT = -0.45;
const NOT_IN_THE_FILES = -1.2;
const ANOTHER_TRADE = -1.9;
const SMALL_TALK = -4;

const IN_A_PHRASE = 0.5;
const LEAST_RELEVANCE_OF_OWN_TRADE = 0.3;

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
  odds: number;
}

function isAspect({ subjects }: Term): boolean {
  return subjects.some(({ list }) => list === 'aspects');
}

/** How much it counts against a question that the business never uses this term, and that it is not of its trade. */
function strangeness({ key, kind, subjects }: Term, looselyAnswered: boolean): number {
  const lists = new Set(subjects.map(({ list }) => list));
  if (lists.size === 0) return lookUp(key).noun ? NOT_IN_THE_FILES : 0;
  if (lists.has('off-topic')) return kind === 'phrase' || lists.size === 1 ? SMALL_TALK : ANOTHER_TRADE;
  if (!lists.has('trades')) return 0;
  return lists.has('any-business') || looselyAnswered ? NOT_IN_THE_FILES : ANOTHER_TRADE;
}

function read({ term, leads, guessed }: Asked, chosen: Choice[], index: PassageIndex): Reading {
  const isOwn = (subject: Subject): boolean =>
    !isUniversal(subject) && index.relevance(subject) >= LEAST_RELEVANCE_OF_OWN_TRADE;
  const ways = leads.filter(({ scores }) => chosen.some(({ id }) => scores.has(id))).map(({ by }) => by);
  const subjects = ways.filter((by) => typeof by !== 'string');
  const bySubject = subjects.some((subject) => isUniversal(subject) || isOwn(subject));

  let doubt = 0;
  if (term.subjects.some(isOwn)) doubt = subjects.some(isOwn) ? 0 : NOT_IN_THE_FILES;
  else if (!leads.some(({ by }) => by === 'itself')) doubt = strangeness(term, subjects.length > 0);
  const support = term.kind === 'phrase' && bySubject ? PHRASE_ANSWERED : 0;
  return { answered: bySubject || ways.includes('itself'), odds: support + (guessed ? 0 : doubt) };
}

/** Whether the chosen passages are about what was asked, or only share a word with it. */
export function isOnTopic(question: Asked[], chosen: Choice[], index: PassageIndex): boolean {
  const aspects = question.filter(({ term }) => isAspect(term));
  const topical = question.filter(({ term }) => !isAspect(term) && term.kind !== 'common');
  let [signs, answered, all] = [0, 0, 0];
  for (const asked of topical) {
    const reading = read(asked, chosen, index);
    const weight = asked.term.within ? IN_A_PHRASE : 1;
    signs += weight * reading.odds;
    if (reading.answered) answered += weight;
    all += weight;
  }
  // However well "can you fix" matches, it cannot make up for "my computer".
  if (answered === 0 && signs <= ANOTHER_TRADE) return false;
  const score = PER_LOG_OF_SCORE * Math.log1p(chosen[0]?.score ?? 0) + ASPECT * aspects.length;
  return START + score + signs + EVERY_TERM_ANSWERED * (all > 0 ? answered / all : 0.5) > 0;
}
