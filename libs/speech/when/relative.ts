// Writes out what is counted from now or from the anchor: the starts in the call's last offer, or the visit being moved.
import { WEEKDAYS, weekOf } from '#libs/time/days.ts';
import { addDays, DAY_MINUTES, type Day, type LocalTime } from '#libs/time/zone.ts';
import { nothingToCountFrom } from './problems.ts';
import { MONTH, WEEKDAY } from './tidy.ts';
import { NIGHT_ENDS } from './times.ts';
import type { Words } from './words.ts';

const WAY = '(earlier|later)';

const date = (day: Day, later = 0): string => addDays(day, later).replaceAll('-', '/');
const clock = (minute: number): string => `${Math.floor(minute / 60)}:${minute % 60}h`;
const signOf = (way = ''): number => (/earlier|previous/.test(way) ? -1 : 1);
const beyond = (way = ''): string => (way === 'later' ? 'after' : 'before');
const nearestFirst = (way = ''): string => (way === 'later' ? 'earliest' : 'latest');

function shifted({ day, minute }: LocalTime, minutes: number, link = ''): string {
  const days = Math.floor((minute + minutes) / DAY_MINUTES);
  return `${date(day, days)} ${link} ${clock(minute + minutes - days * DAY_MINUTES)}`;
}

function timesBeyond(way: string | undefined, starts: LocalTime[]): string {
  const minutes = starts.map(({ minute }) => minute);
  return `${beyond(way)} ${clock(way === 'later' ? Math.max(...minutes) + 1 : Math.max(Math.min(...minutes), 1))}`;
}

export function writeOut(words: Words, now: LocalTime, anchor: LocalTime[], visit?: LocalTime): void {
  const best = (): LocalTime => {
    if (!anchor[0]) throw nothingToCountFrom();
    return anchor[0];
  };
  const inOrder = anchor.toSorted((a, b) => a.day.localeCompare(b.day) || a.minute - b.minute);
  const edge = (way = ''): LocalTime => inOrder.at(way === 'later' ? -1 : 0) ?? best();

  words.take(String.raw`(\d{1,3}) (minute|hour|day|week)s? ${WAY}`, ([count, unit, way]) => {
    const steps = Number(count) * signOf(way);
    if (unit === 'minute' || unit === 'hour') return shifted(best(), steps * (unit === 'hour' ? 60 : 1));
    const week = unit === 'week' && new RegExp(WEEKDAY).test(words.left) ? 'week' : '';
    return `${week} ${date(best().day, steps * (unit === 'week' ? 7 : 1))}`;
  });
  words.take(`^(?:(?:any|some) ?(?:time|thing) )?${WAY}(?: time| slot| appointment)?$`, ([way]) => {
    const day = date(edge(way).day);
    return `${day} ${timesBeyond(way, [edge(way)])} or ${beyond(way)} ${day} ${nearestFirst(way)}`;
  });
  words.take(`${WAY} date`, ([way]) => `${beyond(way)} ${date(edge(way).day)} ${nearestFirst(way)}`);
  words.take('(next(?= day)|following|previous) (day|week)', ([way, unit]) =>
    unit === 'week' ? `week ${date(best().day, signOf(way) * 7)}` : date(best().day, signOf(way)),
  );
  // "The same" is the visit's, even after an offer. For one that is next week already, "next week" is the week after.
  words.take('same (?:day(?: and time)?|time)(?= (next )?week(?:$| \\d))', ([next]) => {
    const { day, minute, weekday } = visit ?? best();
    if (next && weekOf(day).first === weekOf(now.day, 1).first)
      words.left = words.left.replace('next week', `week ${date(day, 7)}`);
    return `${clock(minute)} ${WEEKDAYS[weekday]?.toLowerCase()}`;
  });
  words.take('same (?:day and )?time', () => clock((visit ?? best()).minute));
  words.take('(?:another|different) day(?! from)', () => `not ${date((visit ?? best()).day)} but`);
  if (anchor.length > 0) {
    words.take(
      `${WAY} (?:that |same )?week`,
      ([way]) => `week ${date(edge(way).day)} ${beyond(way)} ${date(edge(way).day)}`,
    );
    words.take(`following(?= ${WEEKDAY})`, () => `week ${date(best().day, 7)}`);
    const ofHours = `(?<!(?:week|month) )${WAY}(?: day|(?! today| this| next| month| ${MONTH}\\b| morning| afternoon))`;
    words.take(ofHours, ([way]) => timesBeyond(way, anchor));
  }
  words.take('same day', () => date((visit ?? best()).day));
  words.take('that(?: day|(?= morning| afternoon| evening| night))', () => date(best().day));
  words.take(`(?:same|that) week|that(?= ${WEEKDAY})`, () => `week ${date(best().day)}`);

  words.take(String.raw`(within )?(?:next )?(\d{1,3}) (minute|hour)s?`, ([within, count, unit]) => {
    const minutes = Number(count) * (unit === 'hour' ? 60 : 1);
    return `earliest ${within ? `until ${shifted(now, minutes).split(' ')[0]}` : shifted(now, minutes, 'from')}`;
  });
  words.take(
    'this(?= morning| afternoon| evening)|later (?:today|this(?= morning| afternoon| evening))|(?<=from )now',
    () => 'today',
  );
  // In the small hours, tonight is not over yet.
  words.take('tonight', () => `${now.minute + DAY_MINUTES < NIGHT_ENDS ? 'yesterday until' : ''} today night`);
}
