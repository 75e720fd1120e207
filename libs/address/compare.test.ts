import { expect, test } from 'vitest';
import { withAddresses } from './book.ts';
import { streetOf } from './compare.ts';

test.each([
  ['123 Oak St, Saint Petersburg, FL 33701', 'Oak St'],
  ['123 4th Ave N St Petersburg FL 33701', '4th Ave N'],
  ['Apt 4B, 12-14 Beach Drive\nTampa', 'Beach Drive'],
  ['12 Elm Road #7, gate code 4821', 'Elm Road'],
  ['one twenty-three Oak Street', 'Oak Street'],
  ['Rose Cottage, 5 Mill Lane, Leeds', 'Mill Lane'],
  ['Hauptstraße 12a, 10115 Berlin', 'Hauptstraße'],
  ['33701', undefined],
])('%j is on %j', (address, street) => {
  expect(streetOf(address)).toBe(street);
});

const FULL = '12 North Oak Street, Apt 4, Saint Petersburg, Florida 33701-1234, USA';

test.each([
  '12 N Oak St #4, St Pete',
  'Unit 4, twelve north oak st., St. Petersburg, FL',
  '12 N Oak St Apt 4 St Pete Fla',
  '12 N Oak St, Apt 4, 33701',
])('%j is the address in full, whichever came first', (short) => {
  expect(withAddresses([FULL], [short])).toEqual([FULL]);
  expect(withAddresses([short], [FULL])).toEqual([FULL]);
});

test.each([
  '12 N Oak St, St Pete',
  '12 N Oak St #5, St Pete',
  '12 S Oak St #4, St Pete',
  '12 N Oak Ave #4, St Pete',
  '4 N Oak St #12, St Pete',
  '12 N Oak St #4, St Pete Beach',
  '12 N Oak St #4, St Petersburg, PA',
  '12 N Oak St #4, St Pete 33705',
  '12 N Oak St #4, guest house, St Pete',
])('%j is another address', (other) => {
  expect(withAddresses([FULL], [other])).toEqual([FULL, other]);
});
