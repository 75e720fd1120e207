import { weeklyHours } from '#libs/config/fields.ts';
import type { NewPass, PassKind } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { WrittenDate } from '#libs/csv/dates.ts';
import { addDays, atLocal, type Day, localTime } from '#libs/time/zone.ts';
import { guessesIn } from '../hearing/guesses.ts';
import { soundsLikeInjection } from '../hearing/injection.ts';
import { writtenWords } from '../hearing/names.ts';
import { PassList } from '../hearing/pass-list.ts';
import { lettersOf, MIN_PIN_DIGITS } from '../hearing/tokens.ts';
import type { PassTerms } from './pass.ts';

export interface PassRequest extends Omit<Partial<NewPass>, 'from' | 'until'> {
  kind: PassKind;
  value: string;
  from?: WrittenDate;
  until?: WrittenDate;
}

function refuse(message: string): never {
  throw new Failure('invalid', message);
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
    // "Katie Marshall and Bob Jones" would let in Katie Jones, and neither of them.
    if (/^[^(]*\s(?:and|&|at|from|with)\s/i.test(value))
      refuse("Give one visitor's name and nothing else. Add each visitor apart, and put any remark in brackets.");
    return value.length <= 100 ? value : refuse('The name is over 100 characters.');
  },
  word(value) {
    const letters = lettersOf(value);
    if (/^\d+$/.test(letters)) refuse('That is a number. Make it a PIN.');
    const passes = new PassList().add([{ id: '', kind: 'word', value }]);
    const [guess] = guessesIn(value, passes);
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
    word_day: null,
    created_by: request.by ?? null,
  };
}
