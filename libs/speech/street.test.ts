import { expect, test } from 'vitest';
import { streetOf } from './street.ts';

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
