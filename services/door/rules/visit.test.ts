import { describe, expect, test } from 'vitest';
import { newVisit, rosterOf } from '#eval/door/call.ts';
import { click } from './approval.ts';
import { screen, tryPasses } from './verify.ts';
import { deny, dueAt, giveUp, grant, hangUp, isOver, isWaiting, resultOf, transfer, wasOpened } from './visit.ts';

const at = (seconds) => new Date(seconds * 1000);
const waiting = { ...newVisit(), approval_id: 'asked', asked_at: at(0), expires_at: at(30) };
const yes = { approve: true, by: 'Dana' };

describe('a wait', () => {
  const ENDINGS = {
    approve: [(visit) => click(visit, yes, false, at(5)), 'approved', 'granted'],
    deny: [(visit) => click(visit, { ...yes, approve: false }, false, at(5)), 'denied', 'denied'],
    'a late click': [(visit) => click(visit, yes, false, at(30)), 'timed_out', 'transfer'],
    'a click with the door off': [(visit) => click(visit, yes, true, at(5)), 'failed', 'transfer'],
    'the time-out': [(visit) => giveUp(visit, at(30)), 'timed_out', 'transfer'],
    'a hang-up': [hangUp, 'hung_up', null],
    'a danger': [(visit) => transfer(visit, 'safety', at(5)), 'failed', 'transfer'],
    'a blocked name': [(visit) => deny(visit, 'blocked'), 'failed', 'denied'],
  };

  test.each(Object.entries(ENDINGS))(
    'is ended by %s, and no later click changes that',
    (_, [end, outcome, decision]) => {
      const visit = end(waiting);
      expect(visit).toMatchObject({ outcome, decision });
      expect([isWaiting(visit), isOver(visit)]).toEqual([false, true]);
      for (const approve of [true, false]) expect(click(visit, { approve, by: 'Eve' }, false, at(6))).toBe(visit);
    },
  );

  test('cannot be approved where nobody asked', () => {
    expect(click(newVisit(), yes, false, at(1)).decision).toBeNull();
  });
});

describe('a grant', () => {
  const granted = grant({ ...newVisit(), misses: 2, missed_kinds: ['name', 'pin'] }, 'word', at(0));

  test("forgives the call's misses, and is due in ten seconds", () => {
    expect([granted.misses, granted.missed_kinds, dueAt(granted)]).toEqual([0, [], at(10)]);
  });

  test.each([
    [{}, null, 'transfer'],
    [{ acting_until: null, opening: 'accepted' }, true, 'granted'],
    [{ acting_until: null, opening: 'refused' }, false, 'transfer'],
    [{ acting_until: null, opening: 'unknown' }, false, 'transfer'],
  ])('with %j has opened: %s', (state, opened, result) => {
    expect([wasOpened({ ...granted, ...state }), resultOf({ ...granted, ...state })]).toEqual([opened, result]);
  });

  test('stands when the visitor is then put through', () => {
    expect(transfer(granted, 'safety', at(1))).toMatchObject({ decision: 'granted', reason: 'word' });
  });
});

describe('guessing', () => {
  const roster = rosterOf(['Katie Marshall']);
  const after = (claims, left = { name: 9, word: 9, pin: 9 }) =>
    claims.reduce((before, claim) => {
      const { visit, tries } = screen(before, roster, claim, left);
      return tryPasses(visit, roster, tries, [], at(0));
    }, newVisit());

  test.each([
    ['Bob Jones', undefined, ['name']],
    ['B O B J O N E S', undefined, ['name']],
    ["I'm Bob Jones, the painter, from Acme, second floor", 'Bob Jones', ['name']],
    ["I'm Bob Jones. The word is tuba.", 'Bob Jones', ['name', 'word']],
    ['tuba', undefined, ['word']],
    ['the word is brass band', undefined, ['word']],
    ['123456', undefined, ['pin']],
    ['Katie Marshall, FedEx', 'Katie Marshall', []],
    ['Bob Jones, FedEx', undefined, []],
    ['Bob Jones, 123456', undefined, ['pin']],
  ])('%j with the name %s costs %j', (utterance, name, kinds) => {
    expect(after([{ utterance, name }])).toMatchObject({ misses: kinds.length, missed_kinds: kinds });
  });

  test('a kind with no misses left is not tried, and the others are', () => {
    const claim = { utterance: "I'm Bob Jones. The word is tuba.", name: 'Bob Jones' };
    expect(after([claim], { name: 0, word: 1, pin: 1 }).missed_kinds).toEqual(['word']);
  });

  test('the names that were tried are forgotten when the call ends', () => {
    const visit = after([{ utterance: 'Bob Jones' }]);
    expect([visit.attempts.length, hangUp(visit).attempts]).toEqual([1, []]);
  });
});
