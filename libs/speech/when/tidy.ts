import { isDay } from '#libs/time/day.ts';
import { MONTHS } from '#libs/time/days.ts';
import { localTime } from '#libs/time/zone.ts';
import { withNumerals } from '../numerals.ts';
import { type Rewrite, rewrite } from '../rewrite.ts';
import { notPlain, otherZone } from './problems.ts';

/** A month's name or its usual abbreviation. */
export const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|sept)`.toLowerCase();
/** Follows a number that is not a time of day. */
export const NOT_A_CLOCK = String.raw`(?![:.]\d| ?[ap]m\b| oclock)`;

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

const BEFORE_NUMBERS: Rewrite[] = [
  // Dates get slashes. A slash between two ISO dates is a range.
  [/(?<=h |-\d\d ?)\/(?= ?\d{4}-)/g, ' to '],
  [/\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b/g, '$1/$2/$3'],
  [/\b(\d\d?)([-.])(\d\d?)\2(\d{4}|\d\d)\b/g, '$1/$3/$4'],
  [/^(\d\d?)-(\d\d?)(?= at |(?<=^0.-..)$)/g, '$1/$2'],
  // "3 p.m." and "3p"
  [/(?<=\d|\b)([ap])\.? ?m\b\.?/g, ' $1m'],
  [/(?<=\d)([ap])\b/g, ' $1m'],
  // "10-2", "Tue-Thu"
  [/(?<=\d(?:st|nd|rd|th)?|[ap]m|noon|day|\b(?:mon|tue|wed|thu|fri|sat)|\s)[-–—](?=\s*\w)/g, ' to '],
  // Of punctuation, only commas and what is inside a number stay.
  [/[^\p{L}\d:/.,]+|(?<!\d)[:/.]|[:/.](?!\d)/gu, ' '],
  [/,/g, ' , '],
  [/ +/g, ' '],
  [/^ | $/g, ''],
  [/\bo clock\b/g, 'oclock'],
  [/ ?(?<!fin)ish\b|\b(?:very|slightly|a little bit|a little|a bit) /g, ''],
  [/\bsooner\b/g, 'earlier'],
  [/\beach\b/g, 'every'],
  // Not the first of the month
  [
    new RegExp(
      `(?<!(?:${MONTH}|twenty|thirty) (?:the )?)\\bfirst(?= thing| available| opening| slot| appointment| time)`,
      'g',
    ),
    'soonest',
  ],
  [/\b(?:an?|one) hour and a half\b|\bone and a half hours\b/g, '90 minutes'],
  [/\b(?:a )?half (?:an )?hour\b/g, '30 minutes'],
  [/\bmins?\b/g, 'minutes'],
  [/^(?:push|move)(?: it)?(?: back| up)? to |^(?:push|move|make) it (?=.*(?:earlier|later)$)| than that$/g, ''],
  // "Push it back an hour". To move something forward may mean either way, so it is left unread.
  [/^(?:push(?:ed)?|moved?|put)(?: it)? (?:back|later)(?: by)? (.* (?:minute|hour|day|week)s?)$/g, '$1 later'],
  [
    /^(?:moved?(?: it)? (?:up|earlier)|(?:bring|brought)(?: it)? forward)(?: by)? (.* (?:minute|hour|day|week)s?)$/g,
    '$1 earlier',
  ],
];

const AFTER_NUMBERS: Rewrite[] = [
  // "Two thousand twenty-seven", "nine oh five"
  [/\b2 thousand (?:and )?(\d\d)\b/g, '20$1'],
  [/(?<=\d )(?:oh|o|zero) (\d)\b/g, '0$1'],
  [/\b(?:a )?fortnight\b/g, '2 weeks'],
  [/\b(?:a )?couple(?: of)?(?= hours)/g, '2'],
  [/\ban? (?=(?:hour|day|week|month)\b)/g, '1 '],
  [/\b(tomorrow|\w+day) or the (?:day after|next day)(?= ,|$)/g, '$1 or day after $1'],
  [/(?<=\b(?:in|within|over) the next )(?=week|month)/g, '1 '],
  [/\b1 week and a half\b/g, '10 days'],
  [/\b(today|tomorrow) week\b(?! of)/g, 'week $1'],
  [/(?<=\dth) of the month\b/g, ''],
  [new RegExp(`\\bthe month of (?=${MONTH})`, 'g'), ''],
  [/\bmid month\b/g, 'mid this month'],
  [/\bend of the year\b/g, 'end of december'],
  // "In a week or two"
  [/\b(\d+) (day|week|month)s? or (\d+)\b(?! (?:day|week|month))/g, '$1 to $3 $2s'],
  // "A week tomorrow"
  [/\bweeks? (?=today|tomorrow)/g, 'week from '],
  [/^(?:in )?(?=week from)/g, '1 '],
  // "This Friday or next"
  [/\b(this (\w+) or next)(?= ,|$)/g, '$1 $2'],
  // "February 2nd, 3rd"
  [new RegExp(`(?<=${MONTH} \\d\\d?(?:th)?(?: , \\d\\d?th)*) ,(?: or)? (?=\\d\\d?th)`, 'g'), ' or '],
  // "January 12th or 13th" and "the 12th to the 15th of March" name the month once for both days.
  [
    new RegExp(
      `(?<=\\b(${MONTH}) (?:\\d\\d?(?:th)? (?:or|to|through|and) (?:the )?)+)(\\d\\d?(?:th)?)\\b${NOT_A_CLOCK}(?! (?:of )?${MONTH}\\b)`,
      'g',
    ),
    '$1 $2',
  ],
  [
    new RegExp(
      `(?<!${MONTH} (?:the )?|at |:)\\b(\\d\\d?(?:th)?) (or|to|through|and) (?:the )?(\\d\\d?(?:th)? (?:of )?(${MONTH}))\\b`,
      'g',
    ),
    '$1 $4 $2 $3',
  ],
];

const ZONES = Object.entries({
  'America/New_York': 'eastern|e[sd]?t',
  'America/Chicago': 'central|c[sd]?t',
  'America/Denver': 'mountain|m[sd]?t',
  'America/Los_Angeles': 'pacific|p[sd]?t',
}).map(([zone, names]) => [zone, new RegExp(`\\b(?:${names})(?: time)?\\b`, 'g')] as const);

/** Brings the many ways to write one phrase down to one: lower case, digits for numbers, `th` for every ordinal. */
export function tidy(words: string, zone: string, now: Date): string {
  let local = words.toLowerCase().replace(ISO_TIME, (...match) => onSiteClock(zone, match));
  for (const [named, name] of ZONES) {
    local = local.replace(name, () => {
      // Times are read back with no zone, so the caller would not hear the difference.
      if (localTime(now, named).minute !== localTime(now, zone).minute) throw otherZone();
      return ' ';
    });
  }
  // "2027-01-14T10:00-05:00[America/New_York]". Any other zone's name is left unread.
  const digits = withNumerals(rewrite(local.replace(zone.toLowerCase(), ' '), BEFORE_NUMBERS));
  return rewrite(digits, AFTER_NUMBERS).replace(/ +/g, ' ').trim();
}
