import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { serviceAreaKeys } from '#libs/config/sections/service-area.ts';
import { locate } from './locate.ts';
import { findTowns, findZip } from './places.ts';
import { judge } from './rules.ts';

const verdict = (area, address) => judge(serviceAreaKeys.service_area.parse(area), locate(address)).kind;

const FROM_ST_PETE = {
  inside: [
    'Apollo Beach',
    'St. Pete',
    'saint pete beach',
    'SAINT PETERSBURG, FLORIDA',
    'Clearwater',
    'Largo',
    'Tampa',
    'Temple Terrace',
    'Sun City, Florida',
    'Sun City Center',
    '33701',
    'three three seven oh one',
    'thirty-three five seventy-two',
    'double three seven zero one',
    '3 3 7 0 1',
    '33572 Apollo Beach',
    'my zip code is 33701 and the street is Oak',
    "I'm in Apollo Beach near the marina",
    'the Pinellas Park area',
    '2900 Beach Blvd S, Gulfport, FL',
    '123 Main St St Pete',
    '123 Main St Petersburg',
    '100 4th St N St. Petersburg FL 33701-1234',
    '100 4th St N\nSt Petersburg, FL, USA',
    '12 Naples Ave, Tampa',
    '12 Miami Street Tampa Florida',
    '90210 Sunset Blvd, Largo, FL',
    '34102 US Highway 19 N, Palm Harbor',
    '1 Bay St, Apt 10001, Clearwater',
    '12 Oak St, Kenwood, 33713',
    '12 Oak St, Tampa, the blue house',
    '9 Gulf Dr, Sarasota, FL 34243',
    'twelve Oak Street Saint Pete Florida three three seven oh one',
    '500 Highway 301 33572',
    '123 Broadway Dunedin',
    'Do you come to Bradenton?',
    'Apt 4, 12 Bay St, Tampa',
    '12 Jamaica Ave, Tampa',
    '12 Jordan Rd Largo',
    'Clearwater, Pinellas County',
    'Tampa, America',
    'Tampa, I think',
    '123 Main St, Tampa, Hyde Park',
    '12 Oak St, Largo, Pinellas',
    '12 Oak St, Largo, second floor',
    'St Petersburg, 400 Beach Drive',
    'St Petersburg, Central Avenue',
    'St Pete, north side',
    '400 Beach Dr, St Pete, Florida, USA',
    '12 Oak St, Tampa, near the Bank of America',
  ],
  outside: [
    'Naples',
    'Naples, FL',
    'Sun City, California',
    'Sun City AZ',
    'St. Petersburg, Pennsylvania',
    'Lakeland',
    'Gulfport, Mississippi',
    'nine oh two one oh',
    'California',
    'Port Washington',
    '12 Oak St, Naples, Italy',
    'St Petersburg, Russia',
    '28 Nevsky Prospekt St Petersburg Russia 191186',
    'St Petersburg, the one in Russia',
    'Russia, St Petersburg',
    '1 Main St, Largo, Fife, Scotland KY8 6AB',
    '1 George St, Dunedin 9016, New Zealand',
    'Clearwater, British Columbia',
    'Calle Mayor 5, Madrid, Spain',
    'St Petersburg, Georgia',
    'Sarandi Grande, Florida, Uruguay',
    'St Petersburg, Florida, Russia',
    'New York',
    '12 Tampa Ave, Naples',
    '12 Clearwater Rd Orlando FL',
    '12 Apollo Beach Blvd Miami',
    '33701 Main St, Naples, FL 34102',
    '12 Oak St, Nowhereville, Texas',
    '12 Oak St, Naples, gate code 33701',
    '12 Oak St, Naples FL apt 4',
    '12 Oak St Hartford CT',
    '1 High St, Columbus OH 43215',
    '1 High St Columbus OH',
    '9 Gulf Dr, Sarasota 34231',
    '1600 Pennsylvania Ave NW, Washington, D.C.',
  ],
  namesakes: [
    'Sun City',
    '12 Oak St, Sun City',
    'Gulfport',
    '12 Oak St, Kenwood',
    'Dunedin, Otago',
    '1 George St, Dunedin, Otago',
    '1 Main St, Largo, KY8 6AB',
    'Jordan, 12 Oak St, Largo',
    '12 Oak St, Largo, Chad',
    '7 Pine Ave, Tampa, Jordan',
    'Clearwater, BC',
    'Largo in Fife',
    'St Petersburg, Россия',
    'Martinique, 12 Gulf Blvd, Clearwater',
  ],
  on_the_edge: ['Sarasota'],
  contradiction: ['12 Oak St, Naples, FL 33701', '12 Oak St, Tampa 34102', 'Navia 33701, Spain'],
  bad_zip: ['12 Oak St, 00000'],
  unplaced: [
    '123 Main St',
    '123 Main Street North',
    '123 Main St NE',
    '123 Naples Ave',
    '123 Naples',
    '123 N Broadway',
    '123 Washington',
    '123 Virginia Ave',
    '123 Old Georgia',
    '12 Hartford Ct',
    '12 Via Roma',
    '12 Temple Terrace',
    '34102 Main St',
    '123 Main St, Apt 4',
    '123 Main St, near the school',
    '123 Main St, in the back',
    '12 Isle of Capri',
    '123 Main St, Florida',
    'Florida',
    'PO Box 90210',
    'my address is 12 Austin',
    'forty-two Orlando Drive',
    '🌴',
    `${'triple '.repeat(60)}5`,
  ],
};

describe('35 miles from 33701', () => {
  for (const [kind, addresses] of Object.entries(FROM_ST_PETE)) {
    test.each(addresses)(`%j is ${kind}`, (address) => {
      expect(verdict({ zip: '33701', miles: 35 }, address)).toBe(kind);
    });
  }
});

test('a list of ZIP codes serves those alone, and asks about a town that it splits', () => {
  const area = { zips: [33701, '33572'] };
  const addresses = ['1 Oak St 33701', 'Apollo Beach', 'St Pete 33705', 'St. Pete', 'Naples', 'Texas'];
  expect(addresses.map((address) => verdict(area, address))).toEqual([
    'inside',
    'inside',
    'outside',
    'on_the_edge',
    'outside',
    'outside',
  ]);
});

test("the business's own town needs no state, however many share its name", () => {
  expect(verdict({ zip: '04101', miles: 20 }, '5 Elm St, Portland')).toBe('inside');
  expect(verdict({ zip: '04101', miles: 20 }, '5 Elm St, Portland, Oregon')).toBe('outside');
  expect(verdict({ zip: 2134, miles: 20 }, 'oh two one three four')).toBe('inside');
  expect(verdict({ zip: '20001', miles: 25 }, '5 K St NW, Washington')).toBe('inside');
  expect(verdict({ zip: '10001', miles: 25 }, '5 Park Ave, New York')).toBe('inside');
});

test("a town or a state with a country's name is not abroad", () => {
  expect(verdict({ zip: '10001', miles: 25 }, '5 Hillside Ave, Jamaica 11432')).toBe('inside');
  expect(verdict({ zip: '45036', miles: 20 }, '5 Main St, Lebanon')).toBe('inside');
  expect(verdict({ zip: '87501', miles: 30 }, 'Santa Fe, New Mexico')).toBe('inside');
  expect(verdict({ zip: '30303', miles: 40 }, 'Atlanta, Georgia')).toBe('inside');
});

test('the first and last rows of each table are found', () => {
  expect([findZip('00501')?.state, findZip('99950')?.state, findZip('99999')]).toEqual(['NY', 'AK', undefined]);
  expect([findTowns('aaronsburg').length, findTowns('zwolle').length, findTowns('').length]).toEqual([1, 1, 0]);
});

test('any text gets a verdict', () => {
  const word = fc.constantFrom(...'double oh 3 thirty hundred st n , # fl naples constructor in 33701'.split(' '));
  const address = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(word, { maxLength: 60 }).map((words) => words.join(' ')),
  );
  const judged = (text) => Object.keys(FROM_ST_PETE).includes(verdict({ zip: '33701', miles: 35 }, text));
  fc.assert(fc.property(address, judged), { seed: 5, numRuns: 300 });
});
