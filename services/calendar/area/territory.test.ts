import { expect, test } from 'vitest';
import { postcode } from '#libs/config/sections/service-area.ts';
import { howFarApart, inTerritory } from './territory.ts';

const site = { country: 'US', reception: { service_area: { zip: '33701', miles: 35, zips: [] } } };

test.each([
  ['GB', ['LS1', 'ls2'], '1 Park Row, Leeds LS1 5AB', true],
  ['GB', ['LS1'], 'Flat B2, 1 Park Row, leeds ls15ab, UK', true],
  ['GB', ['LS1'], '1 Park Row, Leeds, LS1', true],
  ['GB', ['LS1'], '1 Park Row, L S 1 5 A B', true],
  ['GB', ['LS1'], '1 Low Rd, Leeds LS10 1QR', false],
  ['GB', ['LS1'], '1 Low Rd, LS101QR', false],
  ['GB', ['LS1'], '1 Low Rd, Leeds LS15', false],
  ['GB', ['LS10'], '1 Park Row, LS1 0AB', false],
  ['GB', ['LS'], '1 Low Rd, LS10 1QR', true],
  ['GB', ['L', 'S1'], '1 Park Row, LS1 5AB', false],
  ['GB', ['SW1'], '10 Downing St, London SW1A 2AA', true],
  ['GB', ['SW1A'], '1 Pimlico Rd, SW1W 8NA', false],
  ['GB', ['LS1 5'], '1 Park Row, LS1 5AB', true],
  ['GB', ['LS1 5'], '1 Wellington St, LS1 4AP', false],
  ['GB', ['LS1 5'], '1 Park Row, LS1', undefined],
  ['GB', ['LS15AB'], '1 Park Row, LS1 5AB', true],
  ['GB', ['LS1'], 'Unit A1, Park Row, Leeds', undefined],
  ['GB', ['LS1'], 'Oak Farm, A61, Leeds LS1 5AB', true],
  ['CA', ['M5V', 'M4'], '290 Bremner Blvd, Toronto, ON M5V 3L9', true],
  ['CA', ['M5V'], '1 Rideau St, Ottawa K1N8S7', false],
  ['AU', [2000, '21'], '1 George St, Sydney NSW 2000', true],
  ['AU', [2000], '2000 Logan Rd, Brisbane QLD 4122', false],
  ['AU', [2000], '2000 Logan Rd, Brisbane', undefined],
  ['DE', ['101'], 'Hauptstraße 12, 10115 Berlin', true],
  ['DE', [1067], 'Postplatz 1, 01067 Dresden', true],
  ['NL', ['1012'], 'Dam 1, 1012 JS Amsterdam', true],
  ['IE', ['D02'], '1 Dame St, Dublin, D02 XY45', true],
  ['US', ['34683'], '1 Main St, Palm Harbor, FL 34683-1234', true],
  ['US', [2134], '1 Main St, 02134', true],
  ['US', ['34683'], '1 Main St, 34684', false],
  ['US', ['34683'], '1 Main St, Tampa', false],
  ['US', ['33572'], '1 Main St, Apollo Beach', true],
  ['US', ['34683'], '1 Main St, Palm Harbor', undefined],
  ['US', ['34683'], '1 Main St', undefined],
])('in %s, %j takes in %j: %j', (country, zips, address, expected) => {
  const territory = zips.map((each) => postcode.parse(each));
  expect(inTerritory({ ...site, country }, territory, address)).toBe(expected);
});

test('addresses are as far apart as their ZIP codes or their nearby towns', () => {
  expect(howFarApart(site, '1 Oak St, 33701', '2 Bay St, Apollo Beach')).toBeCloseTo(14, 0);
  expect(howFarApart(site, '1 Oak St, 33701', '2 Bay St, Clearwater')).toBeLessThan(20);
  expect(howFarApart(site, '1 Oak St, 33701', '2 Bay St')).toBeUndefined();
});

test.each([
  ['GB', '1 Park Row, LS1 5AB', ['LS1 5HD', 'LS1 4AP', 'LS15 8GB'], 'L1 5AB'],
  ['GB', '1 Low Rd, Leeds LS10 1QR', ['LS10 2AA', 'LS1 0AB'], 'Leeds'],
  ['DE', 'Hauptstraße 12, 10115 Berlin', ['10117', '10243', '12043'], '80331'],
  ['CA', '290 Bremner Blvd, M5V 3L9', ['M5V 2T6', 'M5H 2N2', 'M4W 1A8'], 'K1N 8S7'],
])('in %s, from %j, postcodes are further as they share less', (country, address, nearestFirst, unknown) => {
  const far = (code) => howFarApart({ ...site, country }, address, `2 High St, ${code}`);
  expect(nearestFirst.toReversed().sort((a, b) => far(a) - far(b))).toEqual(nearestFirst);
  expect(far(unknown)).toBeUndefined();
});
