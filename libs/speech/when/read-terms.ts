import { DAY_PHRASES, WEEKDAY } from './day-phrases.ts';
import { unclear } from './problems.ts';
import type { Frame, Phrase, Term } from './terms.ts';
import { TIME_PHRASES } from './time-phrases.ts';

/** The words that say how days and times fit together. */
const JOINING_PHRASES: Phrase[] = [
  [
    '(?:or|and) (?:any ?time )?(?:later|after)(?= ,|$| on| next| this| tomorrow)|onwards?|(?<=.)at the earliest',
    { onward: 'from' },
  ],
  ['or (?:earlier|before|sooner)(?= ,|$| on| next| this| tomorrow)|at the latest', { onward: 'until' }],
  ['as late as|latest|last (?:available|slot|appointment|opening|thing)', { prefer: 'latest' }],
  [
    'asap|as (?:early|quick(?:ly)?|fast) as|soon(?:est|er)?(?! than)|earliest|now|right away|straight away|immediately|urgent(?:ly)?|next (?:available|open(?:ing)?|free|slot|appointment|possible)',
    { prefer: 'earliest' },
  ],
  ['early|earlier(?! than)|beginning|start of|1th half', { days: { portion: 'early' } }],
  ['mid|middle', { days: { portion: 'middle' } }],
  ['later?(?! than)(?! today)|end', { days: { portion: 'late' } }],
  [
    'any(?: ?(?:time|day|thing))?|when ?ever|what ?ever|some ?time|flexible|no preference|no rush|doesnt matter|dont (?:mind|care)|availab(?:le|ility)|openings?',
    { prefer: 'spread' },
  ],
  [
    '(?:no|not|nothing|cant)(?: free| available| home| back| do| come)? (?:before|until|till?|(?:earlier|sooner) than)|(?:on|at) or after|starting|from|as of',
    { link: 'from' },
  ],
  ['(?:no|not|nothing) (?:after|past|later than)|(?:on|at) or before|by|up (?:to|until)', { link: 'until' }],
  ['after|past|later than', { link: 'after' }],
  ['before|prior to|(?:earlier|sooner) than', { link: 'before' }],
  ['between', { link: 'between' }],
  ['to|through|thru|until|till?', { link: 'to' }],
  ['and', { link: 'and' }],
  ['or|otherwise|if not|failing that', { link: 'or' }],
  // Whether these rule out what came before or what follows cannot be told.
  [
    '(?:doesnt|does not|wont|will not|dont) (?:work|suit)|(?:no|not|isnt) good|(?:is|are) (?:out|bad)',
    () => {
      throw unclear();
    },
  ],
  [
    'not|no(?= \\w+(?:days|ings|noons|ends)\\b)|except|excluding|other than|apart from|besides|instead of|rather than|cant|cannot|avoid|busy|away',
    { link: 'not' },
  ],
  [
    String.raw`(?<=(?:any ?(?:time|day|thing)|ever|every day)(?: \w+ week)? )but(?= (?:the )?(?:${WEEKDAY}s?|\d+th|today|tomorrow|mornings?|afternoons?)\b)`,
    { link: 'not' },
  ],
  ['but|maybe|perhaps|(?:how|what) about|prefer(?:ably)?', { link: 'but' }],
];

const READERS = [...DAY_PHRASES, ...TIME_PHRASES, ...JOINING_PHRASES].map(
  ([source, read]) => [new RegExp(`(?:${source})(?: |$|(?<= ))`, 'y'), read] as const,
);

/** Picks out the terms in tidied words. Other words are passed over, but a number never is. */
export function readTerms(text: string, frame: Frame): Term[] {
  const terms: Term[] = [];
  let at = 0;
  function readOne(): number {
    for (const [pattern, read] of READERS) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      terms.push(...[typeof read === 'function' ? read(match.slice(1), frame) : read].flat());
      return match[0].length;
    }
    const [word = ''] = text.slice(at).split(' ', 1);
    if (/\d/.test(word)) throw unclear();
    return word.length + 1;
  }
  while (at < text.length) at += readOne();
  return terms;
}
