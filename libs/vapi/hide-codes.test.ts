import { expect, test } from 'vitest';
import { hideCodes } from './hide-codes.ts';

test.each([
  '482196',
  '482-196',
  '4 8 2, 1 9 6',
  'Four eight two... one nine six',
  'forty-eight twenty-one ninety-six',
  'four hundred and eighty two, one hundred ninety six',
  'double four oh one nine six',
  'cuatro ocho dos uno nueve seis',
  'dieciséis veintidós dieciseis',
  'cuarenta y ocho, veintiuno, noventa y seis',
])('the code %s is hidden', (code) =>
  expect(hideCodes(`It says ${code}, I think.`, [])).toBe('It says [hidden], I think.'),
);

test('a code that was read in two breaths is hidden by what the model sent', () => {
  expect(hideCodes('User: 482\nUser: one nine six', ['482196'])).toBe('User: [hidden]\nUser: [hidden]');
});

test.each(['Tuesday at twelve forty five', 'at 10:30 or 11:45', '210 Beach Drive, 33701', 'someone phoned'])(
  '"%s" stays',
  (text) => expect(hideCodes(text, ['482196'])).toBe(text),
);
