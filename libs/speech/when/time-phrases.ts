import { minuteOfDay, NOON } from '#libs/time/clock.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { notPlain } from './problems.ts';
import { NIGHT, type Phrase, type Term } from './terms.ts';
import { MONTH } from './tidy.ts';

// After an hour. `tidy` writes h for a time on the 24-hour clock.
const HALF = '(?: oclock)?(?: ?(am|pm|h)\\b)?';

/** A part of the day, between two hours. */
const part = (from: number, until: number): Term => ({ part: [from * 60, until * 60] });

/** `minutes` are below zero in "a quarter to four". */
function clock(hours: string | undefined, minutes: number, mark: string | undefined): Term {
  // "14:30 pm" says the same thing twice.
  const has24Hours = mark === 'h' || (mark === 'pm' && Number(hours) > 12);
  const hour = minuteOfDay(Number(hours), 0, has24Hours ? undefined : mark);
  if (hour === undefined || Math.abs(minutes) > 59 || hour + minutes > DAY_MINUTES) throw notPlain();
  const certain = !!mark || hour > NOON || !!hours?.startsWith('0');
  if (!certain) return { clock: { minute: (hour + minutes + NOON) % NOON, certain } };
  return { clock: { minute: hour + minutes + (hour + minutes < 0 ? DAY_MINUTES : 0), certain } };
}

const PARTS: Record<string, Term> = {
  morning: part(0, 12),
  afternoon: part(12, 17),
  evening: part(17, 24),
  night: { part: NIGHT },
};

export const TIME_PHRASES: Phrase[] = [
  // "Ten past two", "half two"
  [
    String.raw`(half|quarter|\d\d?)(?: minutes?)? past (\d\d?|noon)${HALF}|(half|quarter(?= after)) (?:after )?(\d\d?)${HALF}`,
    ([a, b, c, ...rest]) => {
      const [past, hour, mark] = a ? [a, b, c] : rest;
      return clock(
        hour === 'noon' ? '12' : hour,
        Number(past) || (past === 'half' ? 30 : 15),
        hour === 'noon' ? 'pm' : mark,
      );
    },
  ],
  // "A quarter to four"
  [
    String.raw`(quarter|2[05](?= to)|\d\d?(?= minutes))(?: minutes)? (?:to|till?|of|before) (\d\d?)${HALF}`,
    ([short, hour, mark]) => clock(hour, -(Number(short) || 15), mark),
  ],
  // "At ten to three". "At ten to eleven" is a range.
  [
    String.raw`(?<=\bat )(?!5 to [67]|10 to 1[12])(5|10) (?:to|till?|of) (\d\d?)${HALF}`,
    ([short, hour, mark]) => clock(hour, -Number(short), mark),
  ],
  [String.raw`(5|10|20|25) after (\d\d?)${HALF}`, ([past, hour, mark]) => clock(hour, Number(past), mark)],
  ['not (?:too early|soonest)', [{ link: 'from' }, clock('10', 0, 'am')]],
  ['not too late', [{ link: 'before' }, clock('3', 0, 'pm')]],
  ['(?:12 (?:oclock )?)?noon|(?<=after |before |by |until |at )midday', { clock: { minute: NOON, certain: true } }],
  ['(?:12 )?midnight', { clock: { minute: DAY_MINUTES, certain: true } }],
  // "Three", "2 30 pm", "14:30"
  [
    String.raw`(\d\d?)(?:(?:[:.h]| (?!\d\d (?:of )?${MONTH}\b(?! \d\d?th)))([0-5]\d)(?::\d\d)?(?!th))?${HALF}`,
    ([hour, minutes = '0', mark]) => clock(hour, Number(minutes), mark),
  ],
  // "1430", which a year is not
  [String.raw`(?!20[2-9]\d)(\d\d?)([0-5]\d)${HALF}`, ([hour, minutes, mark]) => clock(hour, Number(minutes), mark)],
  ['early (?:in the )?mornings?|mornings? (?:, )?early', part(0, 10)],
  ['mid ?mornings?', part(9, 11.5)],
  ['later? (?:in the )?mornings?', part(10, 12)],
  ['early (?:in the )?afternoons?', part(12, 15)],
  ['mid ?afternoons?', part(14, 16.5)],
  ['later? (?:in the )?afternoons?', part(15, 18)],
  ['early (?:in the )?evenings?', part(16.5, 19.5)],
  // "Mornings" are those of any day.
  ['(morning|afternoon|evening|night)s', ([name = '']) => [PARTS[name] as Term, { anyDay: true }]],
  ['(morning|afternoon|evening|night)', ([name = '']) => PARTS[name] as Term],
  ['am|before lunch(?: ?time)?|earl(?:y|ier) in the day|start of the day', part(0, 12)],
  ['pm', part(12, 17)],
  ['late evenings?|after (?:work|dinner|hours)', part(17, 24)],
  ['late (?:at )?night|overnight', { part: [21 * 60, NIGHT[1]] }],
  ['before work', part(0, 9)],
  ['after lunch(?: ?time)?', part(13, 24)],
  ['after school|later? in the day|end of (?:the )?day', part(15, 24)],
  ['lunch(?: ?time)?|mid ?day|middle of the day', part(11.5, 14)],
];
