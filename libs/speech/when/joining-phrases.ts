import { WEEKDAY } from './day-phrases.ts';
import { refuse } from './problems.ts';
import type { Phrase } from './terms.ts';
import { MONTH } from './tidy.ts';

const AWAY = 'busy|away|unavailable|out of town|on (?:vacation|holiday)|(?:i|we|at) work|working';
const A_DAY = String.raw`(?:on )?(?:the |this |next |a )?(?:${WEEKDAY}s?|${MONTH}|\d+th|today|tomorrow|week(?:end)?s?)\b`;
const A_TIME = String.raw`(?:the )?(?:mornings?|afternoons?|evenings?|noon|lunch|\d+)\b`;
// "Any day but Friday is best" does not rule Friday out.
const NO_FAVOURITE = String.raw`(?!.*\b(?:best|better|ideal|easie|prefer|only))`;
const RELATIVE = '(?:wife|husband|partner|mom|mum|mother|dad|father|son|daughter)';
const ENDS_CHOICE = '(?= ,|$| on| next| this| tomorrow)';

/** Phrases that say nothing of the time, though one of their words would. */
const ASIDES = [
  'why not|work(?:ing)? (?:from|at) home|(?:dont|do not) know|no problem|days? off',
  `not (?:${AWAY}|sure|fussy|picky|bothered|urgent|a problem|in a (?:rush|hurry))`,
  '(?:come|stop|swing|drop) (?:by|out|over|round)|(?<=someone |somebody )out',
  '^(?:no ,|sorry)|(?<=morning |afternoon |evening )hours|business hours|(?<=lunch )(?:break|hour)',
  '(?:(?:i|we) have|(?:ive|weve) got) (?:some )?time|too(?= ,|$)',
  `(?<=im |were )off(?= ${A_DAY})|wide open|(?<=thing |slots |openings )left|(?<=(?:get|have|theres) a )cancell?ation`,
  'put (?:me|us) down|sign (?:me|us) up|as long as|as a (?:backup|fallback)|weather permitting|if it doesnt rain',
  `on the dot|closer? to(?= ${A_TIME})|over(?= the (?:next|weekend))|(?<=early |late |later |latter )part(?= of)`,
  'at (?:my|our|the same) (?:house|place|address)|in (?:the|my|our) (?:area|neighbou?rhood)|swing (?:it|that)',
  // Of other people, only what cannot mean that they are busy, as "she works Friday" does.
  '(?:he|she|user|client)(?= wants| would| prefers| said| asked| is (?:available|free))',
  `for my ${RELATIVE}|my ${RELATIVE}(?= (?:is|will be) home)`,
  // "Another time on Friday", but not "another day than Friday".
  `(?:(?:another|different|other|more) (?:day|time|opening|option|slot)s?|(?<=thing )else)(?= ${A_DAY})`,
].join('|');

/** Phrases that change which day is meant in a way that we cannot follow. The model can, and says it again plainly. */
const UNFOLLOWED: Phrase[] = [
  // Whether these rule out what came before or what follows cannot be told.
  `(?:does not|will not) (?:work|suit)|not good|(?:${AWAY}|cant(?: do)?) ,`,
  // "I have an appointment on Friday".
  '(?<!can |could |may )(?:(?:i|we) (?:have|got)|ive|weve)',
  // The one that they want to move.
  '(?<=(?:my|our|the) )(?:appointment|booking|visit|service|job) (?:is|was)(?! (?:available|free|open))',
  // "I go on Friday".
  '(?<!can |could )(?:i|we) go|(?:im|were) going',
  // A correction: "Tuesday, I mean Wednesday".
  String.raw`(?<=(?:day|morrow|week|\d).*)(?:i mean|actually|make (?:that|it))(?= .*(?:day|morrow|week|\d))`,
  // "It is the dentist on Monday, so Tuesday".
  `(?<=day.*)(?<!(?:${AWAY}|not|cant).*)so(?= ${WEEKDAY}| tomorrow)`,
  '(?<=^|on |before |after )good friday',
  // Than what?
  '^(?:something )?(?:later|earlier)$',
].map((pattern) => [pattern, refuse]);

/** The words that say how days and times fit together. */
export const JOINING_PHRASES: Phrase[] = [
  [ASIDES, []],
  ...UNFOLLOWED,

  // Limits that are not said as such
  [`(?:${AWAY}|wait|off|postponed?(?: it)?) (?:until|till?)`, { link: 'from' }],
  ['(?:get off|finish|leave) (?:work )?at', { link: 'from' }],
  [`(?:${AWAY}) (?:through|thru)`, { link: 'after' }],
  [`(?:or|and) (?:any ?time )?(?:later|after)${ENDS_CHOICE}|onwards?|(?<=.)at the earliest`, { onward: 'from' }],
  [`or (?:earlier|before|sooner)${ENDS_CHOICE}|at the latest`, { onward: 'until' }],

  // Preferences
  ['as late as|latest|last (?:available|slot|appointment|opening|thing)', { prefer: 'latest' }],
  ['asap|as (?:early|quick(?:ly)?|fast) as|soon(?:est|er)?(?! than)|earliest|nearest|closest', { prefer: 'earliest' }],
  ['now|right away|straight away|immediately|urgent(?:ly)?|emergency', { prefer: 'earliest' }],
  ['next (?:available|open(?:ing)?|free|slot|appointment|possible)', { prefer: 'earliest' }],
  ['(?:bright and )?early|earlier(?! than)|beginning|start of', { days: { portion: 'early' } }],
  ['mid|middle', { days: { portion: 'middle' } }],
  ['later(?= today)', []],
  ['later?(?! than)|latter|back half|end', { days: { portion: 'late' } }],
  ['any(?: ?(?:time|day|thing))?|every ?day|when ?ever|what ?ever|some ?time|some ?day', { prefer: 'spread' }],
  ['flexible|no (?:preference|rush|hurry)|doesnt matter|dont (?:mind|care)', { prefer: 'spread' }],
  ['availab(?:le|ility)|openings?', { prefer: 'spread' }],

  // Limits
  [
    '(?:no|not|nothing|cant)(?: free| available| home| back| do| come)? (?:before|until|till?|(?:earlier|sooner) than)',
    { link: 'from' },
  ],
  ['(?:on|at) or after|starting|from|as of', { link: 'from' }],
  ['(?:no|not|nothing) (?:after|past|later than)|(?:on|at) or before|by|up (?:to|until)', { link: 'until' }],
  ['after|past|later than', { link: 'after' }],
  ['before|prior to|(?:earlier|sooner) than', { link: 'before' }],
  ['between', { link: 'between' }],
  ['through|thru|until|till?', { link: 'until' }],
  ['to', { link: 'to' }],

  // Choices, and what is ruled out
  ['and', { link: 'and' }],
  ['or(?: else)?|alternatively|otherwise|if not|failing that', { link: 'or' }],
  [String.raw`not|no(?= \w+(?:days|ings|noons|ends)\b)|never|neither|nor`, { link: 'not' }],
  ['except|excluding|other than|apart from|besides|instead of|rather than', { link: 'not' }],
  [`cant|cannot|wont be|dont want|unable|avoid|${AWAY}`, { link: 'not' }],
  [String.raw`(?<=\b(?:any|every|all|\w+ever)\w*(?: \w+){0,3} )but(?= ${A_DAY})${NO_FAVOURITE}`, { link: 'not' }],
  [`(?<=(?:any ?(?:time|thing)|ever)(?: \\w+){0,2} )but(?= (?:in )?${A_TIME})${NO_FAVOURITE}`, { link: 'not' }],
  [`but(?= ${A_DAY}| ${A_TIME})`, { link: 'but' }],
  ['but|so|maybe|perhaps|(?:how|what) about|prefer(?:s|ably)?|(?<=d )rather|instead', { link: 'so' }],
];
