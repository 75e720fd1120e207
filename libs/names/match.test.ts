import { expect, test } from 'vitest';
import { nameFit } from './match.ts';

test.each([
  ["jose o'brien", 'O’Brien, Dr. José', 'exact'],
  ['Daniel Ortiz', 'Dan Ortiz', 'alike'],
  ['Pepe García', 'José Garcia', 'alike'],
  ['Katy Marshal', 'Katie Marshall', 'alike'],
  ['Bob Right', 'Robert Wright', 'alike'],
  ['John Paul Jones', 'John Jones', 'alike'],
  ['Lucy', 'Lucy Ortiz', 'alike'],
  ['Paula Reed', 'Paul Reed', 'near'],
  ['Danielle Ortiz', 'Daniel Ortiz', 'near'],
  ['Mario Cruz', 'Maria Cruz', 'near'],
  ['Jaden Hall', 'Kaden Hall', 'near'],
  ['Jane Smith', 'John Smith', 'near'],
  ['John Smith Jr.', 'John Smith', 'near'],
  ['Amy Ball', 'Amy Hall', 'near'],
  ['Amy Hall', 'Greg Hall', 'none'],
  ['Amy Hall', 'Amy Ortiz', 'none'],
  ['Lucy', 'Dan Ortiz', 'none'],
  ['Иван Петров', 'Иван Сидоров', 'none'],
])('%s against %s is %s', (heard, stored, fit) => {
  expect(nameFit(heard, stored)).toBe(fit);
});
