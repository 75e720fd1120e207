import { expect, test } from 'vitest';
import { called, serviceIn } from './bookable-services.ts';

const services = [
  { name: 'Weekly mowing', aliases: [] },
  { name: 'Hedge trimming', aliases: ['hedges'] },
  { name: 'Cleaning', aliases: ['limpieza básica'] },
  { name: 'Filling', aliases: ['cavity'] },
];

test.each([
  ['WEEKLY-MOWING', 'Weekly mowing'],
  ['Cavity', 'Filling'],
  ['limpieza basica', 'Cleaning'],
  ['every other week mowing', undefined],
  ['hedge trimming estimate', undefined],
  ['kids cleaning', undefined],
  ['Filling with Dr. Nguyen', undefined],
  ['fillings', undefined],
  ['?', undefined],
])('the service "%s" is %s', (words, name) => expect(called(services, words)?.name).toBe(name));

test.each([
  ['Ada: hedges, back garden', 'Hedge trimming'],
  ['Cleaning and filling', undefined],
  ['Refilling the tank', undefined],
])('the title "%s" names %s', (title, name) => expect(serviceIn(services, title)?.name).toBe(name));
