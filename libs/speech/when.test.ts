import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Failure } from '#libs/contracts/failure.ts';
import { localTime } from '#libs/time/zone.ts';
import { spokenTime } from './spoken-time.ts';
import { FILLER } from './when/filler.ts';
import { readWhen } from './when.ts';

const hours = [...Array(5).fill([{ start: 480, end: 1080 }]), [{ start: 540, end: 840 }], []];
const MONDAY = '2027-01-11T09:00:00-05:00';

function read(words, { now = MONDAY, ...setting } = {}) {
  return readWhen(words, { now: new Date(now), zone: 'America/New_York', country: 'US', hours, ...setting });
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
  const { wishes, ruledOut, prefer } = read(words, setting);
  const parts = [...wishes.map(show), ...ruledOut.map((wish) => `not ${show(wish)}`)];
  return [...parts, ...(prefer === 'spread' ? [] : [prefer])].join('; ');
}

const table = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));

describe('on Monday 11 January 2027 at nine, in New York', () => {
  test.each(
    table(`
    today | 01-11
    later today | 01-11
    this afternoon | 01-11 12:00-17:00
    tonight | 01-11 17:00-24:00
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
    in a couple of weeks | 01-25..01-31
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
    next weekend | 01-23..01-24
    any weekday afternoon | 01-11.. mo,tu,we,th,fr 12:00-17:00
    end of the month | 01-25..01-31
    before the end of the month | 01-11..01-31
    the last day of the month | 01-31
    next month | 02-01..02-28
    the beginning of next month | 02-01..02-10
    mid-February | 02-11..02-20
    in May | 05-01..05-31
    may I come on Friday | 01-15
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
    I'd like to move it to Friday | 01-15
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
    your earliest afternoon | 01-11.. 12:00-17:00; earliest
    I can't do Thursday, how about Friday? | 01-15; not 01-11.. th
    no, Thursday is better | 01-14
    no Mondays | 01-11..; not 01-11.. mo
    I'm not free until 3 on Friday | 01-15 15:00-24:00
    in a week or two | 01-18..01-25
    2-3 weeks | 01-25..02-01
    a week tomorrow | 01-19
    this week or next | 01-11..01-17; 01-18..01-24
    the weekend of the 23rd | 01-23..01-24 sa,su
    the next available Saturday | 01-11.. sa; earliest
    February 2nd, 3rd or 5th | 02-02; 02-03; 02-05
    whenever | 01-11..
    whenever is convenient | 01-11..
    whatever's first | 01-11..; earliest
    I'm working from home on Friday | 01-15
    I get off work at 4 on Friday | 01-15 16:00-24:00
    tomorrow or the day after | 01-12; 01-13
    in the next week | 01-11..01-18
    this Friday or next | 01-15; 01-22
    Tuesday or next Wednesday | 01-12; 01-20
    next Tuesday or Wednesday | 01-19; 01-20
    not this Friday but the one after | 01-22
    not this week, the week after | 01-18..01-24
    two Fridays from now | 01-22
    in 5 business days | 01-18
    next business day | 01-12
    within 24 hours | 01-11..01-12; earliest
    in a week and a half | 01-21
    tomorrow week | 01-19
    next next week | 01-25..01-31
    second Tuesday next month | 02-09
    the second half of February | 02-22..02-28
    first of the month | 02-01
    the first Friday you have | 01-11.. fr; earliest
    the first day you have | 01-11..; earliest
    Wed 20 | 01-20
    1-20 at 3 | 01-20 @15:00
    the Friday before Valentine's Day | 02-12
    I'm not working Friday | 01-15
    Friday 3pm EST | 01-15 @15:00
    move it from Wednesday to Friday | 01-15
    I'm out of town until the 20th | 01-20..
    I'm unavailable on Friday | 01-11..; not 01-11.. fr
    I won't be home tomorrow | 01-11..; not 01-12
    I'm working Tuesday so Wednesday | 01-13; not 01-11.. tu
    not too early on Friday | 01-15 10:00-24:00
    why not Friday | 01-15
    Friday for two people | 01-15
    Friday at ten to three | 01-15 @14:50
    Friday twenty after three | 01-15 @15:20
    Friday morning until 11 | 01-15 0:00-11:01
    after 3 on Tuesday or Wednesday | 01-12 15:00-24:00; 01-13 15:00-24:00
    not Tuesday | 01-11..; not 01-11.. tu
    any morning but Friday | 01-11.. 0:00-12:00; not 01-11.. fr
    all week but Friday | 01-11..01-17; not 01-11.. fr
    any time Friday but lunch | 01-15; not 01-11.. 11:30-14:00
    Friday but in the morning | 01-15 0:00-12:00
    I'm at work on Friday | 01-11..; not 01-11.. fr
    um, I guess Friday would be great, thanks | 01-15
    could you guys come out on Friday morning | 01-15 0:00-12:00
    is there any chance you could fit me in tomorrow | 01-12
    can someone stop by tomorrow | 01-12
    can I have Friday | 01-15
    we'd like Friday | 01-15
    Friday's good | 01-15
    Friday at the very earliest | 01-15..
    two weeks out | 01-25
    the month of March | 03-01..03-31
    lawn mowing on Friday | 01-15
    sometime Thursday after my kids get out of school at 3 | 01-14 15:00-24:00
    Thursday before I leave for work at 11 | 01-14 0:00-11:00
    after I leave work on Friday | 01-15 17:00-24:00
    after we get back on the 20th | 01-21..
    before the party on Saturday | 01-11..01-15
    I'm off on Friday | 01-15
    I have Friday off | 01-15
    Friday during my lunch break | 01-15 11:30-14:00
    tomorrow during business hours | 01-12
    tomorrow bright and early | 01-12 0:00-11:00
    put me down for Thursday at 1 | 01-14 @13:00
    push it back to Friday | 01-15
    Tuesday, or else Wednesday | 01-12; 01-13
    any other openings on Friday | 01-15
    the latter part of next week | 01-21..01-24
    whenever you're in the area next week | 01-18..01-24
    I'm around most of Thursday | 01-14
    over the weekend | 01-16..01-17 sa,su
    she wants Friday, when my wife is home | 01-15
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
    last Friday | has passed
    today at 8 am | has passed
    January 5th | has passed
    August 16, 2026 | has passed
    2026-08-16T10:00:00 | has passed
    Tuesday the 13th | that is Wednesday, January thirteenth
    Friday, January 12 | that is Tuesday, January twelfth
    tomorrow, Wednesday | that is Tuesday
    Monday 2027-01-12 | that is Tuesday
    February 30th | no such date
    the 32nd | no such date
    2027-13-01 | no such date
    2027-13-01T10:00:00Z | not understood
    Friday at 25:00 | not understood
    the Tuesday after Easter | not understood
    Monday doesn't work | not understood
    the day before Easter | not understood
    Easter Monday | not understood
    Friday I'm busy | not understood
    tomorrow is too soon | not understood
    not Monday, Tuesday | not understood
    Tuesday, no wait, Wednesday | not understood
    next tusday morning | not understood
    mañana at 3 | not understood
    sometime in the spring | not understood
    the second one | not understood
    Friday at 3 pm Pacific | another time zone
    I have the dentist on Monday so Tuesday | not understood
    Monday's out, Tuesday | not understood
    purple | not understood
    the week after Easter | not understood
    the Tuesday following Passover | not understood
    the Friday before Ramadan in the morning | not understood
    any day save Friday | not understood
    next week but Friday | not understood
    any day but Friday is best | not understood
    nothing on Friday | not understood
    no Friday | not understood
    I'm out Friday | not understood
    I have an appointment on Friday | not understood
    Friday without the morning | not understood
    the 12th, sorry, the 13th | not understood
    Friday at 3 London time | not understood
    an hour later | not understood
    my appointment is on Friday | not understood
    I have lawn mowing on Friday | not understood
    Thursday after my shift at 3 | not understood
    before I leave for work on Friday | not understood
    a different day from Friday | not understood
    she works Friday | not understood
    I'm off to Spain on Friday | not understood
    2027-01-12 10:00 Europe/London | not understood
    不要 Friday | not understood
  `),
  )('asks again about %s', (words, reason) => expect(() => read(words)).toThrow(reason));
});

test("a service's whole name is passed over", () => {
  const services = [{ name: 'Spring aeration' }, { name: '2 hour tidy' }];
  expect(heard('spring aeration on Friday', { services })).toBe('01-15');
  for (const words of ['sometime in the spring', '2 hour tidy on Friday'])
    expect(() => read(words, { services })).toThrow('not understood');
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

test('a move may refer to the appointment as it stands', () => {
  const current = new Date('2027-01-13T14:00:00-05:00');
  expect(heard('same time on Friday', { current })).toBe('01-15 @14:00');
  expect(heard('the same day, in the morning', { current })).toBe('01-13 0:00-12:00');
  expect(heard('earlier that day', { current })).toBe('01-13 0:00-14:00');
  expect(heard('same day next week', { current })).toBe('01-20 @14:00');
  expect(heard('the day after', { current })).toBe('01-14');
  expect(heard('a week later', { current })).toBe('01-20');
});

test('a time is spoken in words only', () => {
  const spoken = (start, end) => spokenTime(new Date(start), new Date(end), 'America/New_York');
  expect(spoken('2027-01-12T13:00Z', '2027-01-12T15:00Z')).toBe(
    'Tuesday, January twelfth, two thousand twenty-seven, eight a m to ten a m',
  );
  expect(spoken('2027-01-22T17:05Z', '2027-01-23T05:00Z')).toBe(
    'Friday, January twenty-second, two thousand twenty-seven, twelve oh five p m to midnight',
  );
});

test('whatever we speak is read back as the same time', () => {
  const zone = 'America/New_York';
  const starts = fc.integer({ min: 1, max: 200_000 }).map((step) => new Date(Date.parse(MONDAY) + step * 300_000));
  const roundTrip = (start) => {
    const { day, minute } = localTime(start, zone);
    expect(read(spokenTime(start, undefined, zone)).wishes).toMatchObject([{ first: day, last: day, from: minute }]);
  };
  fc.assert(fc.property(starts, roundTrip), { seed: 1, numRuns: 500 });
});

test('a word that is not known is asked about, wherever it stands', () => {
  for (const phrase of ['next Tuesday at three', 'any day but Friday', 'the 16th of August', 'as soon as possible']) {
    const words = phrase.split(' ');
    for (let at = 0; at <= words.length; at++)
      expect(() => read(words.toSpliced(at, 0, 'barring').join(' '))).toThrow('not understood');
  }
});

test('no filler word changes a time', () => {
  for (const word of FILLER) {
    // These say when, or in which zone, where they stand beside a time.
    if (/^(?:am|central|mountain|pacific|[cmp][sd]?t)$/.test(word)) continue;
    expect(heard(`${word} tomorrow morning`), word).toBe('01-12 0:00-12:00');
  }
});

test('any jumble of words gives a wish or a question, never a crash', () => {
  const words = `next last this the of or and to not after before between week month day weekend early end Monday Friday
    May 31st first 0 3 12 999 2027 9999-12-31 0000-01-01 2027-02-30T25:61Z 2/30 pm noon morning from in weeks months half past , -`;
  const jumbles = fc.array(fc.constantFrom(...words.split(/\s+/)), { minLength: 1, maxLength: 7 });
  const survives = (jumble) => {
    try {
      expect(read(jumble.join(' ')).wishes[0].first).toMatch(/^\d{4}-\d\d-\d\d$/);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  };
  fc.assert(fc.property(jumbles, survives), { seed: 2, numRuns: 3000 });
});
