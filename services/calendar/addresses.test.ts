import { expect, test } from 'vitest';
import { chooseAddress, isAt } from './addresses.ts';

const OAK = '12 Oak Street, Tampa, FL 33602';
const FIFTH = '300 5th Ave N, Saint Petersburg';

test.each([
  ['Oak', OAK],
  ['the one on Oak St.', OAK],
  ['12 oak st, tampa', OAK],
  ['twelve Oak Street', OAK],
  ['12 Oak St, Tampa, Florida', OAK],
  ['Fifth Avenue North', FIFTH],
  ['300 Fifth Avenue North, St Pete', FIFTH],
])('"%s" picks an address on file', (said, address) => {
  expect(chooseAddress([OAK, FIFTH], said)).toEqual({ address, isNew: false });
});

test.each(['14 Oak Street, Tampa', '12 Oak Street, Naples', '12 Oak Avenue, Tampa', '9 Pine Road'])(
  '"%s" is new',
  (said) => {
    expect(chooseAddress([OAK, FIFTH], said)).toEqual({ address: said, isNew: true });
  },
);

test.each([undefined, 'the usual', 'the Oak Street rental', 'the Tampa one'])(
  '"%s" is asked again, with street names only',
  (said) => {
    expect(() => chooseAddress([OAK, FIFTH], said)).toThrow('On file: Oak Street; 5th Ave N.');
  },
);

test('words that are no address are never stored as one', () => {
  expect(chooseAddress([OAK], 'the one you already have')).toEqual({ address: OAK, isNew: false });
  for (const said of ['unknown', 'N/A', 'Tampa']) expect(() => chooseAddress([], said)).toThrow('Ask for the address');
});

test('two addresses on one street are told apart by house number', () => {
  const onFile = [OAK, '14 Oak Street, Tampa'];
  expect(() => chooseAddress(onFile, 'Oak Street')).toThrow('house number and street');
  expect(chooseAddress(onFile, '14 Oak').address).toBe(onFile[1]);
});

test("an apartment's number is not taken for the house's", () => {
  expect(chooseAddress(['12 Oak St, Apt 14, Tampa'], '14 Oak St, Tampa').isNew).toBe(true);
});

test('one address that is on file in two spellings needs no choosing', () => {
  expect(chooseAddress(['12 Oak St, Tampa', OAK], undefined).address).toBe(OAK);
});

test.each([
  '33701',
  '33701-1234',
  'three three seven oh one',
  'St Petersburg, FL 33701',
  'Saint Petersburg Florida',
  '33572 Apollo Beach',
  'FL 33701, USA',
  'zip code 33701',
  'Apt 4, 33701',
  '12',
  'LS1 4AP',
  'Milton Keynes MK9 1AA',
  'Sydney NSW 2000',
  'Toronto M5V 2T6',
])('"%s" has no street, and is asked for one', (said) => {
  for (const onFile of [[], [OAK]]) expect(() => chooseAddress(onFile, said)).toThrow('street');
});

test.each([
  '12 Oak St, 33701',
  '10115 Broadway',
  '12 Tampa',
  '1 Park Row, LS1 5AB',
  'Rose Cottage, Little Snoring, NR21 0AA',
  'Hauptstraße 12, 10115 Berlin',
])('"%s" can be found', (said) => expect(chooseAddress([], said).address).toBe(said));

test.each([
  [OAK, 'twelve Oak St', true],
  [OAK, 'the Tampa house', true],
  ['12 Oak Street', OAK, true],
  [OAK, '21 Oak Street, Tampa', false],
  [OAK, '12 Oak Street, Largo', false],
  [OAK, '12 Oak Street, Apt 2, Tampa', false],
  [OAK, 'my usual place', false],
])('a job at %s is at "%s": %s', (address, said, expected) => expect(isAt({ address }, said)).toBe(expected));
