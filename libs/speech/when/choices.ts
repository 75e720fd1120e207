import { REPEATS, type Repeat } from '#libs/time/repeats.ts';
import { DAY_MINUTES, type Day } from '#libs/time/zone.ts';
import { completed, readDays } from './days.ts';
import { notPlain, unknownRepeat } from './problems.ts';
import { CLOCK, squeezed, WEEKDAY } from './tidy.ts';
import type { Minutes } from './times.ts';
import { Words } from './words.ts';

/** Which free times come first. `first_of_day` and `last_of_day` take one from each day, the soonest day first. */
export type Preference = 'spread' | 'earliest' | 'latest' | 'first_of_day' | 'last_of_day';

/** Such as either half of "Monday morning or Friday after three". */
export interface Choice {
  days: string;
  minutes: Minutes;
  /** Nothing was asked for, only ruled out. */
  isImplied?: boolean;
}

const ALL_DAY: Minutes = { from: 0, until: DAY_MINUTES, exact: false };
const SLOT = '(?:available )?(?:slot|appointment|opening|time)';
const PLURAL_PART = /(?:morning|afternoon|evening|night)s/;
const everySuchDay = (days: string): string => days.replace(new RegExp(`^${WEEKDAY}$`), 'any $&');

export const SPEAKS_OF_REPEAT = /\b(?:every|each|once|twice|\w*weekly|fortnightly|monthly|daily|times (?:1|per))\b/;

/** A series has one weekday. A second day, a date or an end that was not understood must not be dropped. */
export function takeRepeat(words: Words, today: Day): Repeat | undefined {
  if (!SPEAKS_OF_REPEAT.test(words.left)) return undefined;
  if (/\bnot .*(?:every|each|ly)\b/.test(words.left)) throw notPlain();
  const comingNth = ([nth]: string[]): string =>
    `${nth} ${readDays(`${nth} month`, { today, country: '', anchor: [] }).first < today ? 'next' : 'this'} month`;
  const monthly =
    words.take(`(?:every )?([1-4]th ${WEEKDAY}) (?:every |each )?month`, comingNth) ??
    words.take('monthly|(?:once )?(?:every|each|once 1) month');
  const [weekly, other, count] =
    words.take(`(?:(?:once )?every|each) (?:(other) |(\\d+)(?:th|:00)? )?(?:weeks?|(${WEEKDAY})s?)`, ([, , name]) =>
      name ? `any ${name}` : '',
    ) ??
    words.take('weekly|once 1 week|(bi ?weekly|fortnightly)') ??
    [];
  const repeat = weekly ? REPEATS.slice(0, 4)[Number(count ?? (other ? 2 : 1)) - 1] : monthly && 'monthly';
  const isTooMuch =
    /\b(?:and|every|each|once)\b|(?:until|before) (?!\d+:)/.test(words.left) ||
    (monthly && (weekly || /^\d+th(?! [a-z])/.test(words.left)));
  if (!repeat || isTooMuch) throw unknownRepeat();
  // "Weekly, starting Tuesday" names the first visit, and so the weekday.
  words.take(`^from(?! ${CLOCK})`);
  return repeat;
}

/** It `isOpen` when it looks past the days that the call is talking about, as "the soonest afternoon" does. */
export function takePreference(words: Words): { prefer: Preference; isOpen: boolean } {
  const patterns: [Preference, string][] = [
    ['last_of_day', `(?:last|latest) (?:${SLOT} )?day(?! (?:this |next )?month)|last thing`],
    ['first_of_day', `earliest (?:(?:${SLOT} )?day|thing)`],
    ['latest', `as late as|latest|last (?:${SLOT}|available)`],
    ['earliest', `asap|as (?:soon|early) as|soon(?:est)?|earliest|now|right (?:now|away)|next (?:${SLOT}|available)`],
  ];
  const toEvery = (name = ''): string => name && `any ${name}`;
  const [found] = patterns.filter(([, pattern]) =>
    words.take(`(?:${pattern})(?: available)?(?: (?<=(?:next|earliest) available )(${WEEKDAY}))?`, ([name]) =>
      toEvery(name),
    ),
  );
  const isAnyTime = /^(?:any|some|when) ?(?:time|thing|ever)$/.test(words.left);
  const isAnyDay = !!words.take('any ?day|any(?= morning| afternoon| evening| night)') || PLURAL_PART.test(words.left);
  while (
    words.take(`(?:any|some) ?(?:time|thing)|when ?ever|any(?! ${WEEKDAY}| week)|${SLOT}s?|available|business hours`)
  );
  return { prefer: found?.[0] ?? 'spread', isOpen: isAnyTime || isAnyDay || found?.[0] === 'earliest' };
}

/** What is wanted, and what is ruled out: all from a "not" until a "but". */
export function choicesIn(
  text: string,
  takeMinutes: (words: Words) => Minutes | undefined,
): { wanted: Choice[]; ruledOut: Choice[] } {
  const read = (list: string): { days: string; minutes?: Minutes; timeLeads: boolean }[] =>
    list.split(/ (?:or|and)(?: or)? /).map((choice) => {
      const words = new Words(choice);
      const minutes = takeMinutes(words);
      const days = PLURAL_PART.test(list) ? everySuchDay(words.left) : words.left;
      return { days, minutes, timeLeads: !!words.left && !choice.startsWith(words.left.split(' ')[0] ?? '') };
    });
  const NOT = /\bnot (.+?)(?: but\b|(?= not )|$)/g;
  const ruledOut = [...text.matchAll(NOT)].flatMap(([, list = '']) => read(list));
  const rest = squeezed(text.replace(NOT, ''));

  // A choice may leave out what its neighbour says: "Tuesday or Wednesday afternoon", "Friday at two or three".
  const wanted = read(rest).map((choice, at, all): Choice => {
    const [before, after] = [all.slice(0, at).reverse(), all.slice(at + 1)];
    const { minutes = ALL_DAY } =
      [choice, ...before.filter((each) => each.timeLeads), ...after].find((each) => each.minutes) ?? {};
    const lenders = [...before, ...after.filter(({ days }) => !/^next (?!week|month)/.test(days))];
    const days = choice.days || ([...before, ...after].find((each) => each.days)?.days ?? '');
    return { days: lenders.reduce((own, each) => completed(own, each.days), days), minutes, isImplied: !rest };
  });
  return { wanted, ruledOut: ruledOut.map(({ days, minutes = ALL_DAY }) => ({ days: everySuchDay(days), minutes })) };
}
