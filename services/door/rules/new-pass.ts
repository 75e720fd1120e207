import { weeklyHours } from '#libs/config/fields.ts';
import type { Site } from '#libs/config/site.ts';
import type { NewPass, PassKind } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { WrittenDate } from '#libs/import/dates.ts';
import { writtenHours } from '#libs/time/written-hours.ts';
import { addDays, atLocal, type Day, localTime } from '#libs/time/zone.ts';
import { hear } from '../hearing/guesses.ts';
import { soundsLikeInjection } from '../hearing/injection.ts';
import { writtenWords } from '../hearing/names.ts';
import { PassList } from '../hearing/pass-list.ts';
import { lettersOf, MIN_PIN_DIGITS } from '../hearing/tokens.ts';
import { firstChance, nextWorks, type PassTerms } from './pass.ts';

interface PassRequest extends Omit<Partial<NewPass>, 'from' | 'until'> {
  kind: PassKind;
  value: string;
  from?: WrittenDate;
  until?: WrittenDate;
}

function refuse(message: string): never {
  throw new Failure('invalid', message);
}

// "Marshall, Katie" is one name, but with a space on each side of the comma there are two.
const MORE_THAN_A_NAME = /\s(?:and|&|\+|or|at|from|with|[-–—])\s|[;/\n]|\S\s+\S+(?:,|\sy)\s*\S+\s+\S{2}/i;

/** "Katie Marshall and Bob Jones" would stand for Katie Jones, and for neither of them. */
export function requireOneName(written: string): void {
  if (MORE_THAN_A_NAME.test(written.replace(/\([^()]*\)/g, '')))
    refuse("Give one visitor's name and nothing else. Add each person apart, and put any remark in brackets.");
}

const CHECKED_VALUE: Record<PassKind, (value: string) => string> = {
  pin(value) {
    const digits = value.replace(/[\s-]/g, '');
    return /^\d{1,20}$/.test(digits) && digits.length >= MIN_PIN_DIGITS
      ? digits
      : refuse(`A PIN is ${MIN_PIN_DIGITS} to 20 digits. Leave it out to have one generated.`);
  },
  name(value) {
    const isFirstNameOnly = writtenWords(value).length < 2 && !/[\p{sc=Han}\p{sc=Hangul}]{2}/u.test(value);
    if (isFirstNameOnly) refuse('A first name alone is too easy to guess. Give the surname too.');
    requireOneName(value);
    return value.length <= 100 ? value : refuse('The name is over 100 characters.');
  },
  word(value) {
    const letters = lettersOf(value);
    if (/^\d+$/.test(letters)) refuse('That is a number. Make it a PIN.');
    const passes = new PassList().add([{ id: '', kind: 'word', value }]);
    const [guess] = hear({ utterance: value }, passes).guesses;
    const isHeard = guess && passes.match(guess).length > 0;
    return isHeard && letters.length >= 3 && !soundsLikeInjection(value)
      ? value
      : refuse('The door would take that for ordinary talk. Choose another word, or leave it out to have one drawn.');
  },
};

function checkedSchedule(schedule: Record<string, string>): Record<string, string> {
  const { data, error } = weeklyHours.safeParse(schedule);
  if (error) refuse(`schedule: ${error.issues[0]?.message}`);
  return data.flat().length > 0 ? schedule : refuse('schedule: Give some hours, such as {"tue": "18:00-21:00"}.');
}

function windowOf({ from, until, schedule }: PassRequest, today: Day, zone: string): [Date, Date | null] {
  const lastDay = until?.day ?? (from && from.day > today ? from.day : today);
  // A pass that has already ended starts on its last day.
  const firstDay = from?.day ?? (lastDay < today ? lastDay : today);
  const start = from?.at ?? atLocal(firstDay, 0, zone);
  if (schedule && !until) return [start, null];
  const end = until?.at ?? atLocal(addDays(lastDay, 1), 0, zone);
  return from && end <= start ? refuse('The pass ends before it starts. Check its two times.') : [start, end];
}

/** The terms of a new pass, or a refusal that names the fix. */
export function termsOf(request: PassRequest, now: Date, zone: string): PassTerms {
  const [valid_from, valid_until] = windowOf(request, localTime(now, zone).day, zone);
  return {
    kind: request.kind,
    value: CHECKED_VALUE[request.kind](request.value),
    label: request.label ?? null,
    host: request.host ?? null,
    valid_from,
    valid_until,
    schedule: request.schedule ? checkedSchedule(request.schedule) : null,
    uses: request.uses ?? null,
    after_hours: request.after_hours ?? false,
    lapses: request.kind === 'name' && !request.uses && !request.until && !request.schedule,
    word_day: null,
    appointment_id: null,
    customer_id: null,
    created_by: request.by ?? null,
  };
}

/** Refuses a pass that can never work, with the reason. */
export function requireWorkable(terms: PassTerms, site: Site, now: Date): void {
  if (nextWorks(terms, site, now)) return;
  if (terms.valid_until && terms.valid_until <= now) refuse('That pass has already ended. Check its dates and times.');
  if (!firstChance([terms], now, site.timezone))
    refuse('None of its weekly hours falls between now and its end. Check its days and dates.');
  refuse(
    `The door is not answered at those times: its hours are ${writtenHours(site.door?.hours ?? [])}. Change the times, or let the pass work after hours.`,
  );
}

/** Whether a pass added again leaves nothing of the earlier one out, so that it can take its place. */
export function covers(added: PassTerms, earlier: PassTerms, now: Date): boolean {
  const end = ({ valid_until }: PassTerms): number => valid_until?.getTime() ?? Number.POSITIVE_INFINITY;
  return (
    (added.valid_from <= earlier.valid_from || added.valid_from <= now) &&
    end(added) >= end(earlier) &&
    (!added.schedule || JSON.stringify(added.schedule) === JSON.stringify(earlier.schedule)) &&
    (!added.label || !earlier.label || added.label.toLowerCase() === earlier.label.toLowerCase())
  );
}
