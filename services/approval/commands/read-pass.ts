import { duration } from '#libs/config/fields.ts';
import type { NewPass, PassKind } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { readClock } from '#libs/time/clock.ts';
import { dayOf, onOrAfter, weekdayNamed } from '#libs/time/days.ts';
import { addDays, atLocal, DAY_MINUTES, type Day, localTime, MINUTE_MS } from '#libs/time/zone.ts';

const KEYWORD = /(?:^| )(on|from|until|for|weekly|uses|host|after[-_ ]hours)(?= |$)/i;
// No name ends like this, so these need no keyword.
const BARE_DAY = /(?:^| )(today|tomorrow|\d{4}-\d\d-\d\d)$/i;
const BARE_DURATION = /(?:^| )(\d+[mhd])$/i;

interface Moment {
  day: Day;
  minute?: number;
}

function invalid(message: string): never {
  throw new Failure('invalid', message);
}

function readDay(word: string, today: Day, base: Day): Day | undefined {
  if (word === 'today' || word === 'tomorrow') return addDays(today, word === 'today' ? 0 : 1);
  const weekday = weekdayNamed(word);
  if (weekday >= 0) return onOrAfter(base, weekday);
  const [, year, month, date] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(word) ?? [];
  return year ? dayOf(Number(year), Number(month), Number(date)) : undefined;
}

/** A day, a time or both. A weekday is the first from `base` on, and a time alone is on that day. */
function readMoment(text: string, today: Day, base: Day): Moment {
  const [first = '', ...rest] = text.toLowerCase().split(' ');
  const day = readDay(first, today, base);
  const clock = (day ? rest.join(' ') : text).replace(/^at /, '');
  const minute = readClock(clock);
  if (minute === undefined && (clock || !day)) {
    invalid(`"${text}" is not a day or a time. Write it like tomorrow, friday, 2027-03-05, 9pm or friday 14:00.`);
  }
  return { day: day ?? base, minute };
}

/** The words before any keyword, and each keyword's words. A quoted subject may hold keywords. */
function split(text: string): { subject: string; options: Map<string, string> } {
  const [, quoted, after = text] = /^["“](.*?)["”](.*)$/.exec(text) ?? [];
  const [head = '', ...rest] = after.split(KEYWORD);
  const options = new Map<string, string>();
  for (let at = 0; at < rest.length; at += 2) {
    options.set(String(rest[at]).toLowerCase().replace(/\W/, '_'), String(rest[at + 1]).trim());
  }
  let subject = head;
  for (const [keyword, pattern] of [['for', BARE_DURATION] as const, ['on', BARE_DAY] as const]) {
    const [, value] = pattern.exec(subject) ?? [];
    if (value && !options.has(keyword)) options.set(keyword, value);
    if (value) subject = subject.replace(pattern, '');
  }
  return { subject: `${quoted ?? ''}${subject}`.trim(), options };
}

function readWindow(options: Map<string, string>, now: Date, zone: string): Pick<NewPass, 'from' | 'until'> {
  const today = localTime(now, zone).day;
  const read = (keyword: string, base: Day): Moment | undefined => {
    const text = options.get(keyword);
    return text === undefined ? undefined : readMoment(text, today, base);
  };
  const write = ({ day, minute }: Moment): string =>
    minute === undefined ? day : atLocal(day, minute, zone).toISOString();

  const on = read('on', today);
  const from = read('from', on?.day ?? today) ?? on;
  // From 22:00 until 02:00 crosses midnight.
  const isOvernight = (readClock(options.get('until') ?? '') ?? DAY_MINUTES) <= (from?.minute ?? -1);
  const until = read('until', addDays(from?.day ?? today, Number(isOvernight)));
  if (until && atLocal(until.day, until.minute ?? DAY_MINUTES, zone) <= now) {
    invalid('That end has passed. For a time after midnight, write the day too: until tomorrow 1am.');
  }
  if (!options.has('for')) return { from: from && write(from), until: until && write(until) };

  const minutes =
    duration.safeParse(options.get('for')).data || invalid('After "for", write a length of time, such as 3h or 2d.');
  if (until) invalid('Give "for" or "until", not both.');
  const startsNow = !from || (from.day === today && from.minute === undefined);
  const start = startsNow ? now : atLocal(from.day, from.minute ?? 0, zone);
  const end = new Date(start.getTime() + minutes * MINUTE_MS).toJSON() ?? invalid('That is too long.');
  return { from: start.toISOString(), until: end };
}

function readSchedule(text: string): Record<string, string> {
  const [, days, hours] = /^(\D+) (\d.*)$/.exec(text) ?? [];
  return days && hours ? { [days]: hours } : invalid('After "weekly", write days and hours: tue, thu 18:00-21:00.');
}

function readUses(text: string): number {
  return /^[1-9]\d{0,5}$/.test(text) ? Number(text) : invalid('After "uses", write a number, such as 1.');
}

/** Reads what follows `/door event`, `visitor` or `pin`, such as `Katie Marshall on friday host Dana`. */
export function readPass(kind: PassKind, text: string, now: Date, zone: string): NewPass {
  const { subject, options } = split(text);
  if (kind === 'name' && !subject) invalid('Give the full name: /door visitor Katie Marshall');
  if (options.get('after_hours')) invalid(`"${options.get('after_hours')}" is not understood. Try /door help.`);
  // A PIN's subject says whom it is for, after the digits if they are chosen.
  const [, digits, label] = (kind === 'pin' && /^(\d*) ?(.*)$/.exec(subject)) || [];
  const [weekly, uses] = [options.get('weekly'), options.get('uses')];
  return {
    kind,
    value: (kind === 'pin' ? digits : subject) || undefined,
    label: label || undefined,
    host: options.get('host') || undefined,
    ...readWindow(options, now, zone),
    schedule: weekly === undefined ? undefined : readSchedule(weekly),
    uses: uses === undefined ? undefined : readUses(uses),
    after_hours: options.has('after_hours'),
  };
}
