import { DAY_PHRASES, WEEKDAY } from './day-phrases.ts';
import { refuse, unclear } from './problems.ts';
import type { Frame, Phrase, Term } from './terms.ts';
import { TIME_PHRASES } from './time-phrases.ts';

const AWAY = 'busy|away|unavailable|out of town|on (?:vacation|holiday)|(?:i|we) work|working';

/** The words that say how days and times fit together. */
const JOINING_PHRASES: Phrase[] = [
  [
    `why not|work(?:ing)? (?:from|at) home|not (?:${AWAY}|sure|fussy|picky|bothered|urgent|a problem|in a (?:rush|hurry))|(?:dont|do not) know`,
    [],
  ],
  [`(?:${AWAY}|wait|off|postponed?(?: it)?) (?:until|till?)`, { link: 'from' }],
  ['(?:get off|finish|leave) (?:work )?at', { link: 'from' }],
  [`(?:${AWAY}) (?:through|thru)`, { link: 'after' }],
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
  ['early|earlier(?! than)|beginning|start of', { days: { portion: 'early' } }],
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
  ['through|thru|until|till?', { link: 'until' }],
  ['to', { link: 'to' }],
  ['and', { link: 'and' }],
  ['or|otherwise|if not|failing that', { link: 'or' }],
  // Whether these rule out what came before or what follows cannot be told.
  [
    `(?:doesnt|does not|wont|will not|dont) (?:work|suit)|(?:no|not|isnt) good|(?:is|are) (?:out|bad|full|booked|taken)|too (?:soon|early|late|far)|(?:${AWAY}|cant(?: do)?) ,`,
    refuse,
  ],
  [
    `not|no(?= \\w+(?:days|ings|noons|ends)\\b)|never|neither|nor|except|excluding|other than|apart from|besides|instead of|rather than|cant|cannot|wont be|dont want|unable|avoid|${AWAY}`,
    { link: 'not' },
  ],
  [
    String.raw`(?<=(?:any ?(?:time|day|thing)|ever|every day)(?: \w+ week)? )but(?= (?:the )?(?:${WEEKDAY}s?|\d+th|today|tomorrow|mornings?|afternoons?)\b)`,
    { link: 'not' },
  ],
  // "I have the dentist on Monday, so Tuesday".
  [`(?<=day.*)(?<!(?:${AWAY}|not|cant).*)so(?= ${WEEKDAY}| tomorrow)`, refuse],
  ['but|so|maybe|perhaps|(?:how|what) about|prefer(?:ably)?', { link: 'but' }],
];

/** Words that change which day is meant in a way that we cannot follow. The model can, and says it again plainly. */
const UNFOLLOWED_PHRASES: Phrase[] = [
  String.raw`(?<=(?:day|morrow|week|\d).*)(?:no wait|, no ,|i mean|actually|make that|scratch that)(?= .*(?:day|morrow|week|\d))`,
  '(?<=^|on )good friday|black friday|easter|thanksgiving|halloween|christmas|holidays?',
  '(?:labou?r|memorial|independence|presidents|veterans|mothers|fathers|boxing|king|mlk) day',
  '(?:spring|summer|fall|autumn|winter)(?! clean)|years?|impossible|isnt|doesnt|dont|wont|couldnt',
  // A misspelt weekday or month, or a day such as payday.
  '(?!every|some)[a-z]+days?|[a-z]+uary',
].map((pattern) => [pattern, refuse]);

// Beside an hour with no day, any other word may be a day that we do not know: "mañana at three".
const FILLER = new Set(
  `, a about all an appointment approximately are around as at available be best better book both can come could day days
  do easy easier either every fine for free generally get good got great have home i id ideal ideally if im in is it its just like love me much
  more most my need of oclock ok okay on only please possible probably really roughly say should slot something sounds suits thank thanks
  that the then there time times uh um us usually want we well what when will with work works would yeah yes you your`.split(
    /\s+/,
  ),
);

const READERS = [...DAY_PHRASES, ...TIME_PHRASES, ...JOINING_PHRASES, ...UNFOLLOWED_PHRASES].map(
  ([source, read]) => [new RegExp(`(?:${source})(?: |$|(?<= ))`, 'y'), read] as const,
);

/** Picks out the terms in tidied words. Other words are passed over, but a number never is. */
export function readTerms(text: string, frame: Frame): Term[] {
  const terms: Term[] = [];
  let at = 0;
  let hasStrangeWord = false;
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
    hasStrangeWord ||= !FILLER.has(word);
    return word.length + 1;
  }
  while (at < text.length) at += readOne();
  const namesDay = terms.some((term) => 'days' in term || ('prefer' in term && term.prefer === 'earliest'));
  if (hasStrangeWord && !namesDay && terms.some((term) => 'clock' in term)) throw unclear();
  return terms;
}
