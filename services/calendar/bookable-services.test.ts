import { expect, test } from 'vitest';
import { matchService } from './bookable-services.ts';

const services = ['Lawn maintenance', 'Lawn treatment', 'Irrigation estimate', 'Design call'].map((name) => ({ name }));

test.each([
  ['LAWN-MAINTENANCE', 'Lawn maintenance'],
  ['weekly lawn maintenance', 'Lawn maintenance'],
  ['lawn maintainance', 'Lawn maintenance'],
  ['an estimate', 'Irrigation estimate'],
  ['design calls', 'Design call'],
  ['lawn', undefined],
  ['pool maintenance', undefined],
  ['service', undefined],
])('the service "%s" is %s', (words, name) => expect(matchService(services, words)?.name).toBe(name));
