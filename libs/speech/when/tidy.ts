// Brings the many ways to write one thing down to one. A day of the month is then `3th`, a date `march 3th` or
// `2027/3/3`, and a time `3:30`, `3:30pm`, `15:30h`, or `4:-15` for a quarter to four.
import { isDay } from '#libs/time/day.ts';
import { MONTHS, WEEKDAYS } from '#libs/time/days.ts';
import { localTime } from '#libs/time/zone.ts';
import { withNumerals } from '../numerals.ts';
import { rewrite } from '../rewrite.ts';
import { notPlain, otherZone } from './problems.ts';

export const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|sept)`.toLowerCase();
export const WEEKDAY = `(?:${WEEKDAYS.join('|').toLowerCase()}|mon|tues?|weds?|thu|thurs?|fri|sat|sun)`;
export const CLOCK = String.raw`\d\d?:-?\d\d?(?:am|pm|h)?`;
const UNIT = '(?:minute|hour|(?:business )?day|week|month)';
const NO_CLOCK = String.raw`\b(?![:./]| ?[ap]m\b| oclock| ${UNIT})`;

/** Rules whose patterns match whole words. */
const rules = (...all: [string, string][]): [RegExp, string][] =>
  all.map(([source, replacement]) => [new RegExp(`(?<=^| )(?:${source})(?= |$)`, 'g'), replacement]);

const PUNCTUATION: [RegExp, string][] = [
  [/(?<=h |-\d\d ?)\/(?= ?\d{4}-)/g, ' to '],
  [/\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b/g, '$1/$2/$3'],
  [/\b(\d\d?)([-.])(\d\d?)\2(\d{4}|\d\d)\b/g, '$1/$3/$4'],
  [/^(\d\d?)-(\d\d?)(?= at )/g, '$1/$2'],
  [/(?<=\d|\b)([ap])\.? ?m\b\.?|(?<=\d)([ap])\b/g, ' $1$2m'],
  [/(?<=\d(?:st|nd|rd|th)?|[ap]m|noon|day|\b(?:mon|tue|wed|thu|fri|sat)|\s)[-–—](?=\s*\w)/g, ' to '],
  [/[^\p{L}\d:/.,]+|(?<!\d)[:/.]|[:/.](?!\d)|(?<=\d)ish/gu, ' '],
  [/,/g, ' , '],
];

const WORDS = rules(
  ['o clock', 'oclock'],
  [
    'very|slightly|ish|a little(?: bit)?|a bit|than that|(?<=(?: day|week|month|hour)s? )from now|^(?:push|move)(?: it)?(?: back| up)? to',
    '',
  ],
  [`(?<!(?:${MONTH}|twenty|thirty) (?:the )?)first(?= thing| available| opening| slot| appointment)`, 'earliest'],
  ['(?:an|one) hour and a half', '90 minutes'],
  ['(?:a )?half (?:an )?hour', '30 minutes'],
  ['(?:a )?fortnight', '2 weeks'],
  ['(?<=next |within )(?:a )?(?:couple|few)(?: of)?', '3'],
  ['(?:a )?(?:couple|few)(?: of)?', '2 to 3'],
  [`an?(?= ${UNIT}\\b)`, '1'],
  ['(?<=(?:in|within|over) the next )(week|month)', '1 $1'],
  ['(?:business|working) (days?)', 'business $1'],
  ['sooner', 'earlier'],
  // To move something forward may mean either way, so that is left unread.
  [`^(?:push|move)(?: it)? back(?: by)? (.* ${UNIT}s?)$`, '$1 later'],
  [`^(?:move(?: it)? up|bring(?: it)? forward)(?: by)? (.* ${UNIT}s?)$`, '$1 earlier'],
  ['^(?:push|move|make) it(?=.* (?:earlier|later)$)', ''],
);

const NUMBERS = rules(
  [String.raw`(?:2 thousand(?: and)?|(?<=th (?:, )?)20) ([2-4]\d)`, '20$1'],
  [String.raw`(?<=\d )(?:oh|o|zero) (\d)`, '0$1'],
  [String.raw`(\d+) (${UNIT})s? or (\d+)$|(\d+) (?:or|to) (\d+) (${UNIT})s?`, '$1$4 $2$6 to $3$5 $2$6'],
  [`(?<!in )1 week (?:on )?(${WEEKDAY}|tomorrow)|(${WEEKDAY}|tomorrow) week$`, '1 week from $1$2'],
  [String.raw`this (\w+) or next$`, 'this $1 or next $1'],
  [String.raw`(\w+) or the day after$`, '$1 or day after $1'],
  ['the (day|week) after(?: that)?(?=$| ,| at | in )', 'following $1'],
  ['the (day|week) before(?: that)?(?=$| ,| at | in )', 'previous $1'],

  // Dates
  [String.raw`(?<!at )(\d\d?)(?:th)? (?:of )?(${MONTH})(?! (?:the )?\d\d?th)`, '$2 $1th'],
  [
    String.raw`(?<=${MONTH} |the )(\d\d?)${NO_CLOCK}(?! (?:of )?${MONTH}\b)|(?<=${WEEKDAY} )(1[3-9]|2\d|3[01])(?=$| ,| at )`,
    '$1$2th',
  ],
  [
    String.raw`(?<=${MONTH} \d\d?th (?:to|or|and|through) )(\d\d?)${NO_CLOCK}|(?<!at )(\d\d?)(?= (?:to|or|and) ${MONTH} \d)`,
    '$1$2th',
  ],

  // Times
  ['(?:12 (?:oclock )?)?noon|(?<=after |before |by |at )midday', '12 pm'],
  ['(?:12 )?midnight', '24:00h'],
  [String.raw`half (?:past )?(\d\d?)`, '$1:30'],
  ['quarter (past|after|to)', '15 minutes $1'],
  [String.raw`(\d\d?)(?: minutes)? past (\d\d?)|(5|10|15|2[05])(?: minutes)? after (\d\d?)`, '$2$4:$1$3'],
  [String.raw`(?:(\d\d?) minutes|(2[05]|(?<=at )(?:5|10)(?! to (?:1[12]|[67])))) to (\d\d?)`, '$3:-$1$2'],
  [String.raw`(\d\d?)[:. h]([0-5]\d)(?::\d\d)?|(?!(?:19|20)[2-9]\d)(\d\d?)([0-5]\d)`, '$1$3:$2$4'],
  [String.raw`(?!(?<=^the \dth )1$)(\d\d?)(?! ${UNIT}s?\b| ${WEEKDAY}s from)`, '$1:00'],
  [`(${CLOCK})(?: oclock)?(?: (am|pm))?`, '$1$2'],
);

const JOINS = rules(
  [
    '(?:(?:must|to) (?:be )?)?(?:done|finish(?:ed|ing)?|end(?:ed|ing)|completed?) (?:by|before|at|no later than)',
    'done',
  ],
  ['(?:or|and) (?:later|after)(?=$| ,| on )|onwards|(?<=. )at the earliest', 'onward'],
  [`(${CLOCK}) (?:or (?:earlier|before)|at the latest)`, 'until $1'],
  ['not? (?:before|until|till?|earlier than)|(?:on|at) or after|starting(?: from)?', 'from'],
  ['between (.+?) (?:and|to)', 'from $1 until'],
  // "By two" may as well mean at two, so the times nearest to it come first.
  [`by(?= ${CLOCK})`, 'last thing until'],
  ['not? (?:after|later than)|(?:on|at) or before|by|(?:up )?to|through|till?|done(?! \\d+:| lunch)', 'until'],
  ['later than', 'after'],
  ['earlier than', 'before'],
  [
    String.raw`(?:but )?(?:except|excluding|other than|instead of|rather than)|but not|no(?= \w+(?:days|ings|noons|ends))`,
    'not',
  ],
  [String.raw`(?<=\b(?:any|all)\w*(?: \w+){0,3} )but(?! (?:in|after|before|from|until|done)\b)`, 'not'],
  // Any other "but" is left unread: "next week but Friday" may rule Friday out, or ask for it.
  ['(?<!not .*)but(?= in | after| before| from| until| done| earlier| later)|and(?= after| before| done)', ''],
  [
    `(?<=(?:${WEEKDAY}s?|\\dth) ),(?= ${WEEKDAY}s?(?<!th , .*)| \\d+th(?<=th , .*))(?:(?<!not .*)|(?=.* (?:or|and) ))|nor`,
    'or',
  ],
  // A time at each end of a range of dates, as programs write it.
  [String.raw`([\d/]+) (${CLOCK}) until \1`, '$1 $2 until'],
  [String.raw`([\d/]+) ${CLOCK} until ([\d/]+) ${CLOCK}`, '$1 until $2'],
  [
    ',|an?|the|at|on|in|of|for(?! \\d+ )|during|over|all|either|around|about|approximately|sharp|coming|(?:if )?possible|preferably|instead|please',
    '',
  ],
);

const ISO_TIME =
  /(\d{4}-\d\d-\d\d)(?:t| (?=\d\d:\d\d(?![\d:.]* ?[ap]\.? ?m)))(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(z| ?(?:utc|gmt)|[+-]\d\d(?::?\d\d)?)?/g;

/** An ISO time as the site's own date and a time marked as being on the 24-hour clock. */
function onSiteClock(zone: string, [written, day, hours = '', minutes, seconds, offset]: string[]): string {
  // In "2027-01-12 10:00-12:00" the last part ends a range.
  const isRange = offset?.startsWith('-') && !seconds && written?.[10] === ' ';
  if (isRange) return ` ${day} ${hours}:${minutes}h to ${offset?.slice(1)} `;
  let local = { day, minute: Number(hours) * 60 + Number(minutes) };
  if (offset) {
    const suffix = /\d/.test(offset) ? offset.replace(/(\d\d):?(\d\d)?/, (_, h, m = '00') => `${h}:${m}`) : 'Z';
    const moment = new Date(`${day}T${hours.padStart(2, '0')}:${minutes}${suffix}`);
    if (!moment.toJSON() || !isDay(`${day}`)) throw notPlain();
    local = localTime(moment, zone);
  }
  // Models write a whole day as its midnight.
  if (local.minute === 0) return ` ${local.day} `;
  return ` ${local.day} ${Math.floor(local.minute / 60)}:${String(local.minute % 60).padStart(2, '0')}h `;
}

const ZONES = Object.entries({
  'America/New_York': /\b(?:eastern|e[sd]?t)(?: time)?\b/g,
  'America/Chicago': /\b(?:central|c[sd]?t)(?: time)?\b/g,
  'America/Denver': /\b(?:mountain|m[sd]?t)(?: time)?\b/g,
  'America/Los_Angeles': /\b(?:pacific|p[sd]?t)(?: time)?\b/g,
});

export const squeezed = (text: string): string => text.replace(/ +/g, ' ').trim();

export function tidy(words: string, zone: string, now: Date): string {
  let text = words.toLowerCase().replace(ISO_TIME, (...match) => onSiteClock(zone, match));
  for (const [named, name] of ZONES) {
    const without = text.replace(name, ' ');
    // Times are read back with no zone, so the caller would not hear the difference.
    if (without !== text && localTime(now, named).minute !== localTime(now, zone).minute) throw otherZone();
    text = without;
  }
  text = squeezed(rewrite(text.replace(zone.toLowerCase(), ' '), PUNCTUATION));
  const apply = (all: string, [pattern, to]: [RegExp, string]): string => {
    const rewritten = all.replace(pattern, to);
    return rewritten === all ? all : squeezed(rewritten);
  };
  return [...NUMBERS, ...JOINS].reduce(apply, withNumerals(WORDS.reduce(apply, text)));
}
