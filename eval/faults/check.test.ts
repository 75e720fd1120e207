import { expect, test } from 'vitest';
import { check } from './check.ts';
import { shortfalls } from './tally.ts';

const HOUR = 3_600_000;
const job = (tag, hour, crew = 'North') => ({ tag, crew, start: hour * HOUR, freeAt: (hour + 1) * HOUR });
const change = (tag, hour, heard) => ({ tag, start: hour === null ? null : hour * HOUR, heard });
const exchange = { call: 'c', gateway: 'gateway 1', route: 'book_event', from: 0, until: 10, limitMs: 9000 };
const jobs = (...bookings) => ({ bookings, googleEvents: bookings });

const sound = {
  ...jobs(job('a', 9), job('b', 10)),
  changes: [change('a', 9, 'confirmed'), change('b', 10, 'confirmed'), change('c', 9, 'failed')],
  series: [],
  emails: ['a', 'b', 'd', 's'].map((tag) => ({ id: tag, tag })),
  emailsCutOff: 0,
  pushes: ['a', 'b', 'd', 's'],
  skipped: [],
  edits: [
    { name: 'Ada', heard: 'confirmed' },
    { name: 'Bea', heard: 'confirmed' },
    { name: 'Cy', heard: 'failed' },
    { name: 'Di', heard: 'unknown' },
  ],
  assistantNames: ['Bea', 'Bea'],
  reports: [
    { call: 'r', accepted: true, audio: 'abc' },
    { call: 'refused', accepted: false, audio: 'def' },
  ],
  calls: ['r'],
  consents: ['r'],
  recordings: [{ call: 'r', audio: 'abc' }],
  visits: [
    { call: 'v', pass: '1234', heardGranted: true },
    { call: 'second', pass: '1234' },
    { call: 'w', approved: true },
    { call: 'stranger' },
  ],
  grants: ['v', 'w'],
  openings: ['v', 'w'],
  exchanges: [{ ...exchange, reply: { status: 'unavailable', instruction: 'Say sorry.' } }],
  faults: [],
  mishaps: [],
};
const also = (...changes) => ({ changes: [...sound.changes, ...changes] });
const standing = (heard, hours, skipped = []) => ({
  series: [change('s', 100, heard)],
  skipped,
  ...jobs(...sound.bookings, ...hours.map((hour) => job('s', hour))),
});
const WHOLE = [100, 200, 300, 400, 500];
const admitting = (call) => ({ grants: [...sound.grants, call], openings: [...sound.openings, call] });
const replying = (fields) => ({ exchanges: [{ ...sound.exchanges[0], ...fields }] });
const outage = (target) => ({ faults: [{ target, kind: 'kill', from: 5, until: 50 }] });

test.each([
  ['as it is', {}],
  ['with an email that Foyer knows was cut off', { emails: sound.emails.slice(1), emailsCutOff: 1 }],
  ['with a standing booking, one visit of it skipped', standing('confirmed', [100, 200, 400, 500], ['s'])],
  ['with an unknown standing booking that was not made', standing('unknown', [])],
  ['with an unknown edit that was saved', { assistantNames: ['Di', 'Di'] }],
  [
    'with an unknown booking that was made',
    { ...also(change('d', 12, 'unknown')), ...jobs(...sound.bookings, job('d', 12)) },
  ],
  ['with an unknown booking that was not', also(change('d', 12, 'unknown'))],
  ['with an unknown cancellation that was made', { ...also(change('b', null, 'unknown')), ...jobs(job('a', 9)) }],
  [
    'with two crews at one time',
    { ...also(change('d', 9, 'confirmed')), ...jobs(...sound.bookings, job('d', 9, 'South')) },
  ],
  ['with no reply from a killed gateway', { ...replying({ reply: undefined, until: 99_000 }), ...outage('gateway 1') }],
])('a sound history passes %s', (_name, changes) => {
  expect(check({ ...sound, ...changes })).toEqual({});
});

test.each([
  [
    'overlapping jobs',
    'No double',
    { ...also(change('d', 9.5, 'confirmed')), ...jobs(...sound.bookings, job('d', 9.5)) },
  ],
  ['a confirmed booking that is gone', 'Bookings', jobs(job('a', 9))],
  ['a failed booking that exists', 'Bookings', jobs(...sound.bookings, job('c', 9, 'South'))],
  ['a booking that nobody asked for', 'Bookings', jobs(...sound.bookings, job('z', 15))],
  ['a booking made twice', 'Bookings', jobs(...sound.bookings, job('a', 9, 'South'))],
  ['a confirmed move that was not made', 'Bookings', also(change('b', 14, 'confirmed'))],
  [
    'a failed move that was made',
    'Bookings',
    { ...also(change('b', 14, 'failed')), ...jobs(job('a', 9), job('b', 14)) },
  ],
  ['a confirmed cancellation that was not made', 'Bookings', also(change('b', null, 'confirmed'))],
  ['a booking missing from Google', 'Bookings', { googleEvents: [job('a', 9)] }],
  ['a booking twice in Google', 'Bookings', { googleEvents: [...sound.bookings, job('a', 9)] }],
  ['a booking at another time in Google', 'Bookings', { googleEvents: [job('a', 9), job('b', 11)] }],
  [
    'a cancelled booking left in Google',
    'Bookings',
    { ...also(change('b', null, 'confirmed')), bookings: [job('a', 9)] },
  ],
  ['a confirmed standing booking that is gone', 'Standing', standing('confirmed', [])],
  [
    'a failed standing booking that exists',
    'Standing',
    { ...standing('failed', WHOLE), emails: sound.emails.slice(0, 2), pushes: ['a', 'b'] },
  ],
  ['half of a standing booking', 'Standing', standing('unknown', [100, 200])],
  [
    'a standing visit missing from Google',
    'Standing',
    { ...standing('confirmed', WHOLE), googleEvents: sound.bookings },
  ],
  ['a lost edit', 'last edit', { assistantNames: ['Ada', 'Ada'] }],
  ['a failed edit in force', 'last edit', { assistantNames: ['Cy', 'Cy'] }],
  ['a replica that missed an edit', 'last edit', { assistantNames: ['Di', 'Bea'] }],
  ['a booking with no email', 'owner hears', { emails: sound.emails.slice(1) }],
  ['an email sent twice', 'owner hears', { emails: [...sound.emails, sound.emails[0]] }],
  ['a booking that was not pushed', 'owner hears', { pushes: ['a'] }],
  ['a failed booking that was pushed', 'owner hears', { pushes: ['a', 'b', 'c'] }],
  ['a report with no call', 'Each accepted', { calls: [] }],
  ['a report with two consent rows', 'Each accepted', { consents: ['r', 'r'] }],
  ['a report with no recording', 'Each accepted', { recordings: [] }],
  ['a report with other audio', 'Each accepted', { recordings: [{ call: 'r', audio: 'ab' }] }],
  ['a stranger let in', 'No opening', admitting('stranger')],
  ['a single-use pass used twice', 'No opening', admitting('second')],
  ['an opening with no grant', 'No opening', { grants: ['v'] }],
  ['two openings for one grant', 'No opening', { openings: ['v', 'w', 'w'] }],
  ['a welcome with no opening', 'No opening', { openings: ['w'] }],
  [
    'no reply while another replica is down',
    'speakable',
    { ...replying({ reply: undefined }), ...outage('gateway 2') },
  ],
  ['internals', 'speakable', replying({ reply: { status: 'unavailable', instruction: 'connect ECONNREFUSED' } })],
  ['an answer with no assistant and no transfer', 'speakable', replying({ route: 'answer', reply: {} })],
  ['a late reply', 'in time', replying({ until: 9001 })],
  ['a crash', 'Nothing crashes', { mishaps: ['crm 1 exited with 1'] }],
])('%s is caught', (_name, guarantee, changes) => {
  expect(Object.keys(check({ ...sound, ...changes }))).toEqual([expect.stringContaining(guarantee)]);
});

test('a run in which little succeeded falls short', () => {
  expect(shortfalls(sound, 200)).toContain('Bookings confirmed: 0, and 100 are needed');
});
