import { monthOf, weekdayNamed } from '#libs/time/days.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import { WEEKDAY } from './day-phrases.ts';
import { nthIn } from './days.ts';
import { unknownRepeat } from './problems.ts';
import { type Phrase, span, type Term } from './terms.ts';

const WEEKS_APART: Record<string, Repeat> = { 1: 'weekly', 2: 'every_2_weeks', 3: 'every_3_weeks', 4: 'every_4_weeks' };

function repeating(weeks: string | number): Term {
  const repeat = WEEKS_APART[weeks];
  if (!repeat) throw unknownRepeat();
  return { repeat };
}

export const REPEAT_PHRASES: Phrase[] = [
  [
    `(?:every )?([1-4]th) ${WEEKDAY} (?:of|in) (?:every|(?<=every .*)the) month`,
    ([nth = '', name = ''], { now }) => {
      const dayIn = (months: number): string =>
        nthIn(monthOf(now.day, months), Number(nth[0]), [weekdayNamed(name.slice(0, 3))]).first;
      return [span(dayIn(dayIn(0) < now.day ? 1 : 0)), { repeat: 'monthly' }];
    },
  ],
  [
    String.raw`(?:once )?every (?:(other)|(\d+)(?:th)?)? ?(?:weeks?|${WEEKDAY}s?)`,
    ([other, weeks = other ? '2' : '1', name]) => [
      repeating(weeks),
      ...(name ? [{ days: { weekdays: [weekdayNamed(name.slice(0, 3))], every: true } }] : []),
    ],
  ],
  ['weekly|once 1 week', repeating(1)],
  ['bi ?weekly|fortnightly', repeating(2)],
  ['monthly|(?:once )?every month|once 1 month', { repeat: 'monthly' }],
  [
    'every|daily|twice|quarterly|yearly|annually',
    () => {
      throw unknownRepeat();
    },
  ],
];

const SLOT = '(?:available )?(?:slot|appointment|opening|time)';
const A_CHOICE_ENDS = '(?= ,|$| on| next| this| tomorrow)';

/** The words that say how days and times fit together. */
export const JOINING_PHRASES: Phrase[] = [
  [`(?:or|and) (?:any ?time )?(?:later|after)${A_CHOICE_ENDS}|onwards?|(?<=.)at the earliest`, { onward: 'from' }],
  [`or (?:earlier|before)${A_CHOICE_ENDS}|at the latest`, { onward: 'until' }],

  // Preferences
  [`(?:last|latest) (?:${SLOT} )?(?:of|in) the day|last thing`, { prefer: 'last_of_day' }],
  [`(?:soonest|earliest) (?:${SLOT} )?(?:of|in) the day|soonest thing`, { prefer: 'first_of_day' }],
  [`as late as(?: possible)?|latest|last (?:${SLOT}|available)`, { prefer: 'latest' }],
  ['asap|as (?:soon|early) as|soon(?:est)?|earliest|now|right (?:now|away)|immediately', { prefer: 'earliest' }],
  [`next (?:${SLOT}|available|free|open)`, { prefer: 'earliest' }],
  ['early|earlier(?! than)|beginning|start of', { days: { portion: 'early' } }],
  ['mid|middle', { days: { portion: 'middle' } }],
  ['later(?= today)', []],
  ['later?(?! than)|end', { days: { portion: 'late' } }],
  ['any ?day|any(?= morning| afternoon| evening| night)', { anyDay: true }],
  ['any(?: ?(?:time|thing))?|some ?(?:time|thing)|when ?ever|flexible|no preference', { prefer: 'spread' }],

  // Limits
  [
    '(?:(?:must|to) (?:be )?)?(?:done|finish(?:ed|ing)?|end(?:ed|ing)|completed?|over|out) (?:by|before|at|no later than)',
    { link: 'done' },
  ],
  ['(?:no|not) (?:before|until|till?|earlier than)|(?:on|at) or after|starting|from|as of', { link: 'from' }],
  // "By two" may as well mean at two, so the times nearest to it come first.
  [String.raw`by(?= noon| \d\d?(?::| [ap]m| oclock| on| ,|$))`, [{ link: 'until' }, { prefer: 'last_of_day' }]],
  ['(?:no|not) (?:after|past|later than)|(?:on|at) or before|by|up (?:to|until)', { link: 'until' }],
  ['after|later than', { link: 'after' }],
  ['before|prior to|earlier than', { link: 'before' }],
  ['between', { link: 'between' }],
  ['through|thru|until|till?', { link: 'until' }],
  ['to', { link: 'to' }],

  // Choices, and what is ruled out
  ['and', { link: 'and' }],
  ['or(?: else)?|otherwise', { link: 'or' }],
  [String.raw`not|no(?= \w+(?:days|ings|noons|ends)\b)|neither|nor`, { link: 'not' }],
  ['except|excluding|other than|apart from|instead of|rather than', { link: 'not' }],
  // "Any day but Friday" rules Friday out, and "any day, but in the morning" asks for the morning.
  [
    String.raw`(?<=\b(?:any|all)\w*(?: \w+){0,3} )but(?! (?:not|in|after|before|by|done|preferably)\b)`,
    { link: 'not' },
  ],
  [
    String.raw`but(?= (?:on )?(?:the )?(?:${WEEKDAY}|\d|today|tomorrow|week|morning|afternoon|evening))`,
    { link: 'but' },
  ],
  ['but|preferably|ideally', { link: 'so' }],

  // Grammar, which leaves a time as it is
  [
    ',|an?|the|this|at|on|in|of|for|during|over|within|either|all|around|about|approximately|exactly|sharp|rest of|coming|business hours|days?|times?|appointments?|slots?|openings?|available|availability|(?:if )?possible|instead|please',
    [],
  ],
];
