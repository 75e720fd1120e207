import { expect, test } from 'vitest';
import { PHRASES } from '#libs/language/languages.ts';
import { sayDeadline, sayTime } from './say-time.ts';

const voice = (language, country = 'US') => ({
  phrases: PHRASES[language],
  site: { timezone: 'America/New_York', country },
  now: new Date('2027-01-11T23:30-05:00'),
});

test.each([
  ['en', 'US', '2027-01-12T08:05', 'tomorrow, Tuesday, January twelfth, at eight oh five a m'],
  ['en', 'GB', '2027-02-01T12:00', 'Monday the first of February, at noon'],
  ['en', 'US', '2028-01-11T00:00', 'Tuesday, January eleventh, two thousand twenty-eight, at midnight'],
  ['es', 'US', '2027-02-01T13:30', 'el lunes primero de febrero, a la una y media de la tarde'],
  ['es', 'US', '2027-01-16T09:16', 'el sábado dieciséis de enero, a las nueve y dieciséis de la mañana'],
  ['es', 'US', '2027-01-12T12:00', 'mañana, martes doce de enero, a las doce del mediodía'],
  ['es', 'US', '2027-01-21T21:15', 'el jueves veintiuno de enero, a las nueve y cuarto de la noche'],
])('in %s and %s, %s is "%s"', (language, country, time, words) => {
  expect(sayTime(voice(language, country), new Date(`${time}-05:00`))).toBe(words);
});

test('a Spanish list changes its joint before the same sound', () => {
  const { or, and } = PHRASES.es.time;
  expect([or(['mañana', 'hoy']), or(['hoy', 'mañana']), and(['Ana', 'Inés'])]).toEqual([
    'mañana u hoy',
    'hoy o mañana',
    'Ana e Inés',
  ]);
});

test('a deadline is rounded up to the quarter hour', () => {
  expect(sayDeadline(voice('en'), new Date('2027-01-14T14:03-05:00'))).toBe(
    'by two fifteen p m on Thursday the fourteenth',
  );
  expect(sayDeadline(voice('en'), new Date('2027-01-12T00:01-05:00'))).toBe('by twelve fifteen a m tomorrow');
});
