import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasOutsideData, readOutsideData } from '#eval/testing/outside-data.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { MONTHS, WEEKDAYS } from '#libs/time/days.ts';
import { addDays, weekdayOf } from '#libs/time/zone.ts';
import { fits, readWhen } from './when.ts';

const hours = [...Array(5).fill([{ start: 480, end: 1080 }]), [{ start: 540, end: 840 }], []];
const MONDAY = '2027-01-11T09:00:00-05:00';

function read(words, { now = MONDAY, ...setting } = {}) {
  return readWhen(words, {
    now: new Date(now),
    zone: 'America/New_York',
    country: 'US',
    hours,
    duration: 90,
    ...setting,
  });
}

const clock = (minute) => `${Math.floor(minute / 60)}:${String(minute % 60).padStart(2, '0')}`;

/** Such as `01-12..01-15 mo,tu 8:00-12:00`. */
function show({ first, last, weekdays, from, until, exact }) {
  const short = (day = '') => day.replace('2027-', '');
  const names = first !== last && weekdays?.map((day) => ['mo', 'tu', 'we', 'th', 'fr', 'sa', 'su'][day]).join(',');
  const time = exact ? `@${clock(from)}` : until - from < 1440 && `${clock(from)}-${clock(until)}`;
  return [first === last ? short(first) : `${short(first)}..${short(last)}`, names, time].filter(Boolean).join(' ');
}

function heard(words, setting) {
  const { wishes, ruledOut, prefer, repeat, end } = read(words, setting);
  const ending = end ? [end.visits ? `${end.visits} visits` : `to ${end.last_day}`] : [];
  const parts = [...wishes.map(show), ...ruledOut.map((wish) => `not ${show(wish)}`)];
  return [...parts, ...(prefer === 'spread' ? [] : [prefer]), ...(repeat ? [repeat] : []), ...ending].join('; ');
}

const table = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));

test.each(
  table(`
  Tuesdays until the end of March | 01-11.. tu; to 2027-03-31
  six visits | 01-11..; 6 visits
  February 2 to February 5 | 02-02..02-05
  Monday through Wednesday | 01-11..01-13
  by the end of March | 01-11..03-31
  not until March | 03-01..`),
)('with a repeat given apart, %j is %s', (words, expected) =>
  expect(heard(words, { repeat: 'weekly' })).toBe(expected),
);

describe('on Monday 11 January 2027 at nine, in New York', () => {
  test.each(
    table(`
    today | 01-11
    later today | 01-11
    this afternoon | 01-11 12:00-17:00
    tonight | 01-11 17:00-24:00; 01-12 0:00-5:00
    tonight at 1 | 01-12 @1:00
    tonight at 8 | 01-11 @20:00
    Tuesday night at 1 am | 01-13 @1:00
    Tuesday night at 11:30 | 01-12 @23:30
    2 am Friday night | 01-16 @2:00
    Tuesday at 1 am | 01-12 @1:00
    Tuesday at midnight | 01-13 @0:00
    Friday after midnight | 01-16 0:00-5:00
    Friday night before 2 am | 01-15 17:00-24:00; 01-16 0:00-2:00
    Friday 10 pm to 2 am | 01-15 22:00-24:00; 01-16 0:00-2:00
    Sunday nights | 01-11.. su 17:00-24:00; 01-12.. mo 0:00-5:00
    Thursday, done by 10 | 01-14 0:00-8:31
    finished before noon on Friday | 01-15 0:00-10:31
    Friday after 9, done by 1 pm | 01-15 9:00-11:31
    Friday afternoon, to be done by four | 01-15 12:00-14:31
    Friday, done by lunch | 01-15 0:00-10:31
    Friday by two | 01-15 0:00-14:01; latest
    any day next week after 2 pm | 01-18..01-24 14:00-24:00
    9 to 5 weekdays | 01-11.. mo,tu,we,th,fr 9:00-17:00
    done by Friday | 01-11..01-15
    the last appointment of the day | 01-11..; last_of_day
    last slot of the day next week | 01-18..01-24; last_of_day
    the last appointment of the day on Friday | 01-15; latest
    the last appointment on Friday | 01-15; latest
    as late as possible | 01-11..; last_of_day
    first thing in the morning | 01-11.. 0:00-12:00; first_of_day
    the first appointment of the day | 01-11..; first_of_day
    every Tuesday at 9 | 01-11.. tu @9:00; weekly
    each Friday morning | 01-11.. fr 0:00-12:00; weekly
    every other Tuesday | 01-11.. tu; every_2_weeks
    every two weeks on Thursdays | 01-11.. th; every_2_weeks
    every third week, starting February 1 | 02-01; every_3_weeks
    every Tuesday starting next week | 01-18.. tu; weekly
    every Tuesday or Wednesday | 01-11.. tu; 01-13; weekly
    Friday at 10, every 4 weeks | 01-15 @10:00; every_4_weeks
    fortnightly | 01-11..; every_2_weeks
    every Tuesday until the end of March | 01-11.. tu; weekly; to 2027-03-31
    every Tuesday through March 30th, 2028 at 9 | 01-11.. tu @9:00; weekly; to 2028-03-30
    every Tuesday from 9 to 11 until 2027-06-01 | 01-11.. tu 9:00-11:00; weekly; to 2027-06-01
    every Tuesday from February 2 to March 30 | 02-02.. tu; weekly; to 2027-03-30
    every other Friday till the end of the year, starting next week | 01-18.. fr; every_2_weeks; to 2027-12-31
    every Tuesday at 9, six visits | 01-11.. tu @9:00; weekly; 6 visits
    every Tuesday for twenty-four sessions | 01-11.. tu; weekly; 24 visits
    every other Tuesday for five weeks | 01-11.. tu; every_2_weeks; 3 visits
    every Tuesday for three months | 01-11.. tu; weekly; 13 visits
    monthly for a year | 01-11..; monthly; 12 visits
    every Tuesday, no end date | 01-11.. tu; weekly; to null
    once a month | 01-11..; monthly
    the first Monday of every month | 02-01; monthly
    every third Tuesday of the month at 2 | 01-19 @14:00; monthly
    Tomorrow morning, please. | 01-12 0:00-12:00
    tomorrow AM | 01-12 0:00-12:00
    tomorrow early | 01-12 0:00-11:00
    first thing tomorrow | 01-12; earliest
    the day after tomorrow | 01-13
    Wednesday | 01-13
    this Wednesday | 01-13
    this coming Friday | 01-15
    next Wednesday | 01-20
    Monday | 01-11..01-18 mo
    this Monday | 01-11
    next Monday | 01-18
    Thurs | 01-14
    Tuesdays | 01-11.. tu
    the Tuesday after next | 01-19
    a week from Tuesday | 01-19
    a week on Friday | 01-22
    Friday week | 01-22
    two weeks from tomorrow | 01-26
    in three days | 01-14
    in two weeks | 01-25
    a week from now | 01-18
    in a fortnight | 01-25
    Thursday in two weeks | 01-28
    in a couple of weeks | 01-25..02-01
    in a month | 02-11..02-17
    in the next few days | 01-11..01-14
    within two weeks | 01-11..01-25
    in two hours | 01-11 11:00-24:00; earliest
    sometime next week | 01-18..01-24
    next week Tuesday | 01-19
    Tuesday of next week | 01-19
    early next week | 01-18..01-20
    late next week | 01-21..01-24
    mid-week | 01-12..01-14 tu,we,th
    later this week | 01-12..01-17
    end of the week | 01-14..01-17
    by the end of the week | 01-11..01-17
    the week after next | 01-25..01-31
    the week of the 20th | 01-18..01-24
    Thursday the week of February 1st | 02-04
    this weekend | 01-16..01-17 sa,su
    next weekend | 01-23..01-24 sa,su
    any weekday afternoon | 01-11.. mo,tu,we,th,fr 12:00-17:00
    end of the month | 01-25..01-31
    before the end of the month | 01-11..01-31
    the last day of the month | 01-31
    next month | 02-01..02-28
    the beginning of next month | 02-01..02-10
    mid-February | 02-11..02-20
    in May | 05-01..05-31
    the first week of March | 03-01..03-07
    the second Tuesday in February | 02-09
    the last Friday of the month | 01-29
    a Saturday in February | 02-06..02-27 sa
    the 16th | 01-16
    the fifth | 02-05
    the twenty-first | 01-21
    the thirty first | 01-31
    the 3rd of next month | 02-03
    the 16th of August | 08-16
    August sixteenth | 08-16
    Feb. 2nd | 02-02
    January twelve ten a.m. | 01-12 @10:00
    at 10 January 12 | 01-12 @10:00
    12 January 2027 at 14:30 | 01-12 @14:30
    March third twenty twenty-seven | 03-03
    Tuesday the 12th | 01-12
    next Tuesday the 12th | 01-12
    next Tuesday, January 12th | 01-12
    tomorrow, Tuesday January 12 | 01-12
    2/3 | 02-03
    13/2 | 02-13
    1/12/27 2pm | 01-12 @14:00
    Friday after three | 01-15 15:00-24:00
    Friday after 10 | 01-15 10:00-24:00
    Friday before noon | 01-15 0:00-12:00
    Friday morning after ten | 01-15 10:00-12:00
    Friday afternoon after five | 01-15 17:00-24:00
    Friday after lunch | 01-15 13:00-24:00
    Friday late afternoon | 01-15 15:00-18:00
    Friday, not before eleven | 01-15 11:00-24:00
    Friday no later than 2 | 01-15 0:00-14:01
    Friday at three or later | 01-15 15:00-24:00
    as late as possible on Friday | 01-15; latest
    Friday at 8 | 01-15 @8:00
    Friday at one | 01-15 @13:00
    Friday at twelve | 01-15 @12:00
    noon on Friday | 01-15 @12:00
    Friday at seven in the evening | 01-15 @19:00
    Friday at six in the morning | 01-15 @6:00
    Friday two thirty | 01-15 @14:30
    Friday at nine oh five | 01-15 @9:05
    Friday ten forty-five a m | 01-15 @10:45
    Friday half past two | 01-15 @14:30
    Friday half two | 01-15 @14:30
    Friday at a quarter to four | 01-15 @15:45
    Friday around 3ish | 01-15 @15:00
    Friday 3 o'clock | 01-15 @15:00
    Friday 3.30pm | 01-15 @15:30
    Friday 1430 | 01-15 @14:30
    at 3pm | 01-11.. @15:00
    Friday between two and four | 01-15 14:00-16:00
    Friday 10-2 | 01-15 10:00-14:00
    Friday from 9am to 11am | 01-15 9:00-11:00
    Friday eight to ten pm | 01-15 20:00-22:00
    Friday after 10 but before 2 | 01-15 10:00-14:00
    Friday after 10 and before 2 | 01-15 10:00-14:00
    Tuesday through Thursday | 01-12..01-14
    Tue-Thu mornings | 01-12..01-14 0:00-12:00
    Monday to Wednesday next week | 01-18..01-20
    next week, Tuesday to Thursday | 01-19..01-21
    between the 20th and the 25th | 01-20..01-25
    between now and Friday | 01-11..01-15
    February 3-5 | 02-03..02-05
    the 3rd to the 5th of March | 03-03..03-05
    after the 20th | 01-21..
    not until Thursday | 01-14..
    before Friday | 01-11..01-14
    next week after Tuesday | 01-20..01-24
    the Monday after the 20th | 01-25
    Tuesday or Wednesday | 01-12; 01-13
    Tuesday or Wednesday afternoon | 01-12 12:00-17:00; 01-13 12:00-17:00
    Tuesday morning or Thursday after 2 | 01-12 0:00-12:00; 01-14 14:00-24:00
    Tuesday, Thursday or Friday next week | 01-19; 01-21; 01-22
    Friday at two or four | 01-15 @14:00; 01-15 @16:00
    February 3rd or 4th | 02-03; 02-04
    today or tomorrow | 01-11; 01-12
    next week but not Monday | 01-18..01-24; not 01-11.. mo
    any day but Friday | 01-11..; not 01-11.. fr
    not tomorrow but Thursday | 01-14; not 01-12
    as soon as possible | 01-11..; earliest
    the first available | 01-11..; earliest
    no Mondays | 01-11..; not 01-11.. mo
    in a week or two | 01-18..01-25
    2-3 weeks | 01-25..02-01
    a week tomorrow | 01-19
    this week or next | 01-11..01-17; 01-18..01-24
    the weekend of the 23rd | 01-23..01-24 sa,su
    the next available Saturday | 01-11.. sa; earliest
    February 2nd, 3rd or 5th | 02-02; 02-03; 02-05
    whenever | 01-11..
    tomorrow or the day after | 01-12; 01-13
    in the next week | 01-11..01-18
    this Friday or next | 01-15; 01-22
    Tuesday or next Wednesday | 01-12; 01-20
    next Tuesday or Wednesday | 01-19; 01-20
    in 5 business days | 01-18
    next business day | 01-12
    within 24 hours | 01-11..01-12; earliest
    tomorrow week | 01-19
    second Tuesday next month | 02-09
    first of the month | 02-01
    Wed 20 | 01-20
    1-20 at 3 | 01-20 @15:00
    Friday 3pm EST | 01-15 @15:00
    Friday at ten to three | 01-15 @14:50
    Friday twenty after three | 01-15 @15:20
    Friday morning until 11 | 01-15 0:00-11:01
    after 3 on Tuesday or Wednesday | 01-12 15:00-24:00; 01-13 15:00-24:00
    not Tuesday | 01-11..; not 01-11.. tu
    any morning but Friday | 01-11.. 0:00-12:00; not 01-11.. fr
    all week but Friday | 01-11..01-17; not 01-11.. fr
    any time Friday but lunch | 01-15; not 01-11.. 11:30-14:00
    Friday but in the morning | 01-15 0:00-12:00
    Friday at the very earliest | 01-15..
    two weeks out | 01-25
    tomorrow during business hours | 01-12
    push it back to Friday | 01-15
    over the weekend | 01-16..01-17 sa,su
    2027-01-12T10:00:00-05:00[America/New_York] | 01-12 @10:00
    2027-01-12 | 01-12
    2027-01-12T00:00:00 | 01-12
    2027-01-12T03:00 | 01-12 @3:00
    2027-01-12 14:00 | 01-12 @14:00
    2027-01-12 02:00 PM | 01-12 @14:00
    2027-01-12 10:00-12:00 | 01-12 10:00-12:00
    2027-01-12T10:00:00-05:00 | 01-12 @10:00
    2027-01-12T10:00:00-0800 | 01-12 @13:00
    2027-01-13T02:00:00.000Z | 01-12 @21:00
    2027-03-15T13:00:00Z | 03-15 @9:00
    2027-01-12 to 2027-01-14 | 01-12..01-14
    2027-01-12/2027-01-14 | 01-12..01-14
    2027-01-12T08:00:00-05:00/2027-01-12T12:00:00-05:00 | 01-12 8:00-12:00
  `),
  )('%s', (words, expected) => expect(heard(words)).toBe(expected));

  test.each(
    table(`
    yesterday | has passed
    do you have one for two pm | not understood
    one for two pm | not understood
    3 pm in the morning | not understood
    every day at 9 | cannot repeat
    every 6 weeks | cannot repeat
    the 15th of every month | cannot repeat
    twice a week | cannot repeat
    every Tuesday and Thursday | cannot repeat
    every Tuesday until Easter | cannot repeat
    every Tuesday until January 13 | cannot repeat
    every Tuesday for a few weeks | cannot repeat
    Tuesday, six visits | not understood
    every Tuesday, 900 visits | not understood
    three times a week | cannot repeat
    Tuesday, but not every week | not understood
    later | to count from
    the same time on Friday | to count from
    last Friday | has passed
    today at 8 am | has passed
    January 5th | has passed
    August 16, 2026 | has passed
    2026-08-16T10:00:00 | has passed
    Tuesday the 13th | that is Wednesday, January 13
    Friday, January 12 | that is Tuesday, January 12
    tomorrow, Wednesday | that is Tuesday
    Monday 2027-01-12 | that is Tuesday
    February 30th | no such date
    the 32nd | no such date
    2027-13-01 | no such date
    2027-13-01T10:00:00Z | not understood
    Friday at 25:00 | not understood
    the Tuesday after Easter | not understood
    tomorrow is too soon | not understood
    not Monday, Tuesday | disagree
    Tuesday, no wait, Wednesday | not understood
    mañana at 3 | not understood
    the second one | not understood
    Friday at 3 pm Pacific | another time zone
    move it from Wednesday to Friday | not understood
    two Fridays from now | not understood
    in a week and a half | not understood
    not too early on Friday | not understood
    next week but Friday | not understood
    nothing on Friday | not understood
    no Friday | not understood
    Friday without the morning | not understood
    Friday at 3 London time | not understood
    an hour later | to count from
    a different day from Friday | not understood
    2027-01-12 10:00 Europe/London | not understood
    不要 Friday | not understood
  `),
  )('asks again about %s', (words, reason) => expect(() => read(words)).toThrow(reason));
});

test('a date without a year is the coming one', () => {
  expect(heard('the 16th of August', { now: '2027-07-30T12:00:00Z' })).toBe('08-16');
  expect(heard('January 4th', { now: '2027-12-20T12:00:00Z' })).toBe('2028-01-04');
  expect(heard('the 31st', { now: '2027-02-02T12:00:00Z' })).toBe('03-31');
});

test('on a Sunday, next Tuesday and next Wednesday are the coming ones', () => {
  const now = '2027-01-10T12:00:00-05:00';
  expect(['next Tuesday', 'next Wednesday', 'this week'].map((words) => heard(words, { now }))).toEqual([
    '01-12',
    '01-13',
    '01-11..01-17',
  ]);
});

test("today is the site's day, not the host's or UTC's", () => {
  expect(heard('tomorrow', { now: '2027-01-12T03:30:00Z' })).toBe('01-12');
  expect(heard('tomorrow', { now: '2027-01-11T23:30:00Z', zone: 'Europe/Amsterdam' })).toBe('01-13');
});

test('the country decides the order of day and month', () => {
  expect(heard('2/3', { country: 'GB' })).toBe('03-02');
  expect(heard('02.03.2027', { country: 'DE' })).toBe('03-02');
});

test("a bare hour is read by the site's opening hours", () => {
  expect(heard('Friday at eight', { hours: Array(7).fill([{ start: 960, end: 1380 }]) })).toBe('01-15 @20:00');
  expect(heard('Friday at six', { hours: Array(7).fill([{ start: 300, end: 780 }]) })).toBe('01-15 @6:00');
});

const starts = (...times) => times.map((time) => new Date(`2027-${time}:00-05:00`));
const [visit] = starts('01-26T14:00');

describe('moving a visit on Tuesday 26 January at two', () => {
  test.each(
    table(`
    Thursday instead | 01-28
    Monday morning | 01-25 0:00-12:00
    Wednesday or Friday | 01-27; 01-29
    Wednesday to Friday | 01-27..01-29
    after Wednesday | 01-28..
    the weekend | 01-30..01-31 sa,su
    in the afternoon | 01-26 12:00-17:00
    any time in the morning | 01-26 0:00-12:00
    10:30 | 01-26 @10:30
    done by ten | 01-26 0:00-8:31
    not in the morning | 01-26; not 01-11.. 0:00-12:00
    the last appointment of the day | 01-26; latest
    the 28th | 01-28
    the 2nd | 02-02
    anything earlier | 01-26 0:00-14:00; 01-11..01-25; latest
    sooner | 01-26 0:00-14:00; 01-11..01-25; latest
    a little later | 01-26 14:01-24:00; 01-27..; earliest
    later in the day | 01-26 14:01-24:00
    earlier that day | 01-26 0:00-14:00
    the same day, but earlier | 01-26 0:00-14:00
    earlier on Thursday | 01-28 0:00-14:00
    later in the week | 01-27..01-31
    a later date | 01-27..; earliest
    an hour later | 01-26 @15:00
    push it back an hour | 01-26 @15:00
    move it up by half an hour | 01-26 @13:30
    an hour and a half earlier | 01-26 @12:30
    12 hours later | 01-27 @2:00
    push it back a week | 02-02
    two days earlier, same time | 01-24 @14:00
    the day after | 01-27
    the next day at 9 | 01-27 @9:00
    the day before | 01-25
    move it an hour later | 01-26 @15:00
    later that afternoon | 01-26 14:01-17:00
    that Friday | 01-29
    earlier that week | 01-25
    a different day | 01-11..; not 01-26
    must finish by noon | 01-26 0:00-10:31
    the following week | 02-01..02-07
    the week after | 02-01..02-07
    the following Thursday | 02-04
    Friday of the same week | 01-29
    same time on Friday | 01-29 @14:00
    same time the following week | 02-02 @14:00
    same day next week | 01-19 @14:00
    this Thursday | 01-14
    next Thursday | 01-21
    next week | 01-18..01-24
    later next week | 01-21..01-24
    later today | 01-11
    tomorrow at 10:30 | 01-12 @10:30
    Friday at three or later | 01-29 15:00-24:00
    the day after tomorrow | 01-13
    any afternoon | 01-11.. 12:00-17:00
    mornings | 01-11.. 0:00-12:00
    any day at 10 | 01-11.. @10:00
    any time | 01-11..
    as soon as possible | 01-11..; earliest
  `),
  )('%s', (words, expected) => expect(heard(words, { visit })).toBe(expected));
});

test("the call's last offer outranks the visit, but for what is the same as the visit's", () => {
  const offered = starts('02-03T10:00', '02-03T08:00', '02-03T15:00');
  const all = (...phrases) => phrases.map((words) => heard(words, { visit, offered }));
  expect(all('Thursday', 'in the afternoon', 'an hour later', 'later', 'earlier', 'Friday, same time')).toEqual([
    '02-04',
    '02-03 12:00-17:00',
    '02-03 @11:00',
    '02-03 15:01-24:00; 02-04..; earliest',
    '02-03 0:00-8:00; 01-11..02-02; latest',
    '02-05 @14:00',
  ]);
});

test('an offer over several days lends them all, and a weekday among them is that one', () => {
  const offered = starts('01-22T08:00', '01-25T08:00');
  expect([heard('at 10', { offered }), heard('Monday', { offered })]).toEqual(['01-22..01-25 @10:00', '01-25']);
});

test("what has gone by on the anchor's day or in its week is the next to come", () => {
  const setting = { now: '2027-01-13T13:00:00-05:00', offered: starts('01-13T16:00') };
  expect([heard('Monday', setting), heard('in the morning', setting)]).toEqual(['01-18', '01-13.. 0:00-12:00']);
});

test('in the small hours, tonight is the night that is under way', () => {
  expect(heard('tonight at 2 am', { now: '2027-01-12T00:30:00-05:00' })).toBe('01-12..01-13 @2:00');
});

test('a word that is not known is refused, wherever it stands', () => {
  for (const phrase of ['next Tuesday at three', 'any day but Friday', 'the 16th of August', 'as soon as possible']) {
    const words = phrase.split(' ');
    for (let at = 0; at <= words.length; at++)
      expect(() => read(words.toSpliced(at, 0, 'barring').join(' '))).toThrow('not understood');
  }
});

test('a date and a time are read as themselves, however they are written and jumbled', () => {
  const ways = fc.tuple(
    fc.nat(4),
    fc.nat(3),
    fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    fc.constantFrom(' ', ', '),
  );
  const isRead = (ahead, quarter, [dateWay, timeWay, order, gap]) => {
    const [day, minute] = [addDays('2027-01-12', ahead), quarter * 15];
    const [month, date] = day.split('-').slice(1).map(Number);
    const name = MONTHS[month - 1];
    const twelve = `${Math.floor(minute / 60) % 12 || 12}:${clock(minute).slice(-2)}`;
    const half = minute < 720 ? 'a' : 'p';
    const parts = [
      WEEKDAYS[weekdayOf(day)],
      [
        `${name} ${date}`,
        `on the ${date}th of ${name}`,
        `${month}/${date}`,
        `${name.slice(0, 3)}. ${date}th`,
        `on ${day}`,
      ][dateWay],
      [
        `at ${twelve} ${half}m`,
        `${twelve}${half}.m.`,
        `at ${twelve} in the ${half === 'a' ? 'morning' : 'afternoon'}`,
        `at ${twelve}${half}`,
      ][timeWay],
    ];
    const words = order.map((at) => parts[at]).join(gap);
    expect(read(words).wishes, words).toMatchObject([{ first: day, last: day, from: minute, exact: true }]);
  };
  fc.assert(fc.property(fc.nat(300), fc.integer({ min: 4, max: 75 }), ways, isRead), { seed: 1, numRuns: 1000 });
});

test('any jumble of words is refused or gives a wish that can be met, and many are not refused', () => {
  const words = `next last this the of or and to not after before between week month day weekend early end Monday Friday
    May 31st first 0 3 12 999 2027 9999-12-31 0000-01-01 2027-02-30T25:61Z 2/30 pm noon morning from in weeks months half
    past , - later earlier night midnight done by every other same hour`;
  const jumbles = fc.array(fc.constantFrom(...words.split(/\s+/)), { minLength: 1, maxLength: 6 });
  let understood = 0;
  const survives = (jumble, visit) => {
    try {
      const { wishes, repeat } = read(jumble.join(' '), { visit });
      for (const { first, last = first, from, until } of wishes) {
        expect(first).toMatch(/^\d{4}-\d\d-\d\d$/);
        expect(first <= last && 0 <= from && from < until && until <= 1440).toBe(true);
      }
      expect(!!repeat).toBe(jumble.includes('every'));
      understood++;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  };
  fc.assert(fc.property(jumbles, fc.constantFrom(visit, undefined), survives), { seed: 2, numRuns: 3000 });
  expect(understood).toBeGreaterThan(300);
});

describe.skipIf(!hasOutsideData)('requests from the Schema-Guided Dialogue data', () => {
  const setting = { now: '2019-03-01T00:00:00-05:00', hours: Array(7).fill([{ start: 480, end: 1140 }]) };
  const rows = () =>
    readOutsideData('speech/times.tsv')
      .split('\n')
      .slice(1, -1)
      .map((line) => line.split('\t'));

  function outcome(words, day, time) {
    try {
      const { wishes, prefer } = read(words, setting);
      const [hour, minute] = time.split(':').map(Number);
      const slot = { day: day || wishes[0].first, minute: time ? hour * 60 + minute : wishes[0].from };
      // The label of "after five" and "by two" is the limit, which is the first time offered.
      const comesFirst = slot.minute === (/^la/.test(prefer) ? wishes[0].until - 1 : wishes[0].from);
      const isRight = fits(wishes[0], slot) && (!day || wishes[0].first === day) && (!time || comesFirst);
      return isRight ? 'right' : 'misread';
    } catch (error) {
      if (error instanceof Failure) return 'refused';
      throw error;
    }
  }

  test('every plain phrase is right, alone and with its neighbour in either order', () => {
    const phrases = rows().flatMap(([, date, clock, day, time]) => [
      ...(date ? [[date, day, '']] : []),
      ...(clock ? [[clock, '', time]] : []),
      ...(date && clock
        ? [`${date} at ${clock}`, `${date} ${clock}`, `${clock} on ${date}`, `${clock} ${date}`].map((words) => [
            words,
            day,
            time,
          ])
        : []),
    ]);
    expect(phrases.length).toBeGreaterThan(1000);
    expect(phrases.filter((phrase) => outcome(...phrase) !== 'right')).toEqual([]);
  });

  test('no whole sentence is misread', () => {
    const outcomes = rows().map(([sentence, , , day, time]) => [sentence, outcome(sentence, day, time), day, time]);
    expect(outcomes.filter(([, result]) => result === 'misread')).toEqual([]);
    expect(outcomes.filter(([, result]) => result === 'right').length).toBeGreaterThan(10);
  });
});
