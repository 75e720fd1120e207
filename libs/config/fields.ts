import parseDuration from 'parse-duration';
import { z } from 'zod';
import { LANGUAGES, type Language } from '#libs/language/languages.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { readClock } from '#libs/time/clock.ts';
import { WEEKDAYS, weekdayNamed } from '#libs/time/days.ts';
import { type Shift, shiftsAround, type WeeklyHours } from '#libs/time/hours.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';

/** Reads a string with `read`, and says how to write it when that gives nothing. */
export function written<Value>(
  read: (text: string) => Value | undefined,
  fix: string,
): z.ZodType<Value, string | number> {
  return z.union([z.string(), z.number()], fix).transform((input, context) => {
    const value = read(String(input).trim());
    if (value === undefined) context.addIssue({ code: 'custom', message: `"${input}" is not understood. ${fix}` });
    return value as Value;
  });
}

/** A list, where one item needs no brackets. */
export function oneOrMore<List extends z.ZodArray>(list: List): z.ZodType<z.output<List>> {
  return z.preprocess((value) => (value === undefined ? value : [value].flat()), list);
}

/** A site's own words: one text for all callers, or one for each language. */
export type OwnWords = string | Partial<Record<Language, string>>;

export function inEachLanguage(maxLength: number): z.ZodType<OwnWords> {
  const words = z.string().trim().min(1).max(maxLength);
  const each = z.partialRecord(z.enum(LANGUAGES), words).refine((given) => Object.keys(given).length > 0);
  return z.union([words, each], `Write up to ${maxLength} characters, or a text for each language: { en: …, es: … }.`);
}

/** Words that are missing in a language are said in another, since terms must not go unsaid. */
export function wordsIn(words: OwnWords, language: Language): string {
  return typeof words === 'string' ? words : (words[language] ?? Object.values(words)[0] ?? '');
}

/** The key by which a service or a team is given its name in other languages. */
export const saidAs = inEachLanguage(100)
  .optional()
  .describe('What callers hear in place of its name, for each language, such as { es: corte de pelo }.');

export function nameIn({ name, said_as }: { name: string; said_as?: OwnWords }, language: Language): string {
  return (typeof said_as === 'string' ? said_as : said_as?.[language]) ?? name;
}

/** For a check across keys, whose message would mislead while one of them is wrong. */
export const ONCE_KEYS_ARE_VALID = { when: ({ issues }: z.core.ParsePayload): boolean => issues.length === 0 };

export function haveOwnNames(items: { name: string }[]): boolean {
  return new Set(items.map(({ name }) => name.toLowerCase())).size === items.length;
}

/** In minutes. A bare number is refused, as it could mean minutes or hours. */
export const duration = written((text) => {
  const minutes = text === '0' || /^\d.*[a-z]$/i.test(text) ? parseDuration(text, 'm') : null;
  return minutes !== null && Number.isInteger(minutes) && minutes >= 0 ? minutes : undefined;
}, 'Write whole minutes with a unit, such as 30m, 1h30m or 60d.');

// YAML reads an unquoted +17275550100 as a number, and drops the plus.
export const phone = written(
  (text) => toE164(/^\d{11,}$/.test(text) ? `+${text}` : text),
  'Write it in quotes with its country code, such as "+17275550100".',
);

export const httpUrl = z.url({ protocol: /^https?$/, error: 'Write a whole address, such as https://example.com.' });

const DASH = /\s*(?:[-–—]|\bto\b)\s*/;

/** `mon`, `mon-fri` or `mon, wed`, as weekday numbers. */
function readDays(text: string): number[] | undefined {
  const days: number[] = [];
  for (const range of text.toLowerCase().split(',')) {
    const names = range.trim().split(DASH);
    const [first = -1, last = first] = names.map(weekdayNamed);
    if (first < 0 || last < 0 || names.length > 2) return undefined;
    for (let offset = 0; offset <= (last - first + 7) % 7; offset++) days.push((first + offset) % 7);
  }
  return days;
}

/** `08:00-18:00` or `8pm to 8am`. */
export function readClockRange(text: string): Shift | undefined {
  const [start, end, ...extra] = text.trim().split(DASH).map(readClock);
  return start === undefined || end === undefined || extra.length > 0 ? undefined : { start, end };
}

function readShifts(text: string): Shift[] | undefined {
  if (/^closed$/i.test(text)) return [];
  const shifts: Shift[] = [];
  for (const words of text.split(',')) {
    const { start = DAY_MINUTES, end = 0 } = readClockRange(words) ?? {};
    // "9:00-5:00" is a slip for a working day, and not twenty hours.
    const isNight = end === 0 || (end < start && (start >= DAY_MINUTES / 2 || /a\.?m\.?\s*$/i.test(words)));
    if (start >= DAY_MINUTES || (end <= start && !isNight)) return undefined;
    shifts.push({ start, end: isNight ? end + DAY_MINUTES : end });
  }
  return shifts.sort((a, b) => a.start - b.start);
}

function overlap(shifts: Shift[]): boolean {
  return shifts.some(({ start }, at) => start < (shifts[at - 1]?.end ?? start));
}

/** Such as `{ mon-fri: 08:00-12:00, 13:00-18:00 }`; a day's shifts may also be a list. */
export const weeklyHours = z
  .record(z.string(), z.union([z.string(), z.array(z.string())], 'Write hours such as 08:00-18:00.'))
  .transform((entries, context): WeeklyHours => {
    const week: (Shift[] | undefined)[] = WEEKDAYS.map(() => undefined);
    for (const [key, value] of Object.entries(entries)) {
      const problem = (message: string): void => context.addIssue({ code: 'custom', path: [key], message });
      const days = readDays(key);
      const shifts = readShifts([value].flat().join(',').trim() || 'closed');
      if (!days) problem('Name days such as mon, mon-fri or "mon, wed".');
      else if (!shifts)
        problem(
          'Write hours that end after they start, such as 08:00-18:00 or "08:00-12:00, 13:00-17:00". A night is 20:00-03:00 or 10am-2am.',
        );
      else if (overlap(shifts)) problem('These shifts overlap. Join them.');
      else if (days.some((day) => week[day])) problem('A day is named twice. Give all of its shifts in one place.');
      else for (const day of days) week[day] = shifts;
    }
    const hours = week.map((shifts) => shifts ?? []);
    if (hours.some((_, weekday) => overlap(shiftsAround(hours, weekday))))
      context.addIssue({ code: 'custom', message: "A night's shift runs into the next day's first. Join them." });
    return hours;
  });
