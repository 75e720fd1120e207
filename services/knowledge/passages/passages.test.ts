import { expect, test } from 'vitest';
import { withoutNotes } from './notes.ts';
import { passagesOf as cut } from './passages.ts';

const passagesOf = (source) => cut(withoutNotes(source));

test('Markdown becomes plain passages under their headings, without comments or front matter', () => {
  const source = `---\ntitle: Notes\n---\n# Shop\n## Prices\n### Bikes\n**Tune-up** is [$40](https://example.com) & up.
<!-- raise this in May -->\n\n| Part | Cost |\n|---|---|\n| Chain | $20 |\n\n- Bell\n  - brass\n`;
  const passages = [{ title: 'Prices: Bikes', text: 'Tune-up is $40 & up. Part: Chain, Cost: $20. Bell. brass.' }];
  expect(passagesOf(source)).toEqual(passages);
  expect(passagesOf(source.replaceAll('\n', '\r\n'))).toEqual(passages);
});

test('questions, capitals and bold lines are headings too', () => {
  const source =
    'Q: Is there parking?\nA: Behind the\nshop.\nDo you deliver?\nNo.\n\nRETURNS\n\n30 days.\n\n**Gifts**\nYes.';
  expect(passagesOf(source)).toEqual([
    { title: 'Is there parking?', text: 'Behind the shop.' },
    { title: 'Do you deliver?', text: 'No.' },
    { title: 'RETURNS', text: '30 days.' },
    { title: 'Gifts', text: 'Yes.' },
  ]);
});

test('text that only looks like headings is not lost', () => {
  const source =
    '## One\n\n**No cash**\n\n**No dogs**\n\n**No smoking**\n\nThank you.\n\n## Closed in August\n\n## Two\n\nCASH ONLY';
  const all = JSON.stringify(passagesOf(source));
  for (const words of ['No cash', 'No dogs', 'No smoking', 'Closed in August', 'CASH ONLY'])
    expect(all).toContain(words);
});

test('a long paragraph is cut between sentences, and a run with no breaks anywhere', () => {
  const sentences = Array.from({ length: 200 }, (_, at) => `Item ${at} costs $${at}.50.`).join(' ');
  for (const source of [sentences, `${'word '.repeat(999)}end.`, `${'x'.repeat(5000)}.`]) {
    const texts = passagesOf(source).map(({ text }) => text);
    expect(Math.max(...texts.map((text) => text.length))).toBeLessThanOrEqual(600);
    expect(texts.join('').replaceAll(' ', '')).toBe(source.replaceAll(' ', ''));
  }
});

test('plain text may have bare headings, and an item to a line', () => {
  const source = 'Prices\nBath $45\nNail trim $15\n\nCats\n\nTuesdays only.\n\nWe are closed\non holidays.';
  expect(passagesOf(source)).toEqual([
    { title: 'Prices', text: 'Bath $45. Nail trim $15.' },
    { title: 'Cats', text: 'Tuesdays only. We are closed on holidays.' },
  ]);
});

test('a bare list stays under its heading', () => {
  expect(passagesOf('We do not handle:\n\nMold\nAsbestos')).toEqual([
    { title: 'We do not handle', text: 'Mold Asbestos.' },
  ]);
});

test.each(['2. Gift cards', 'II. Gift cards', '-- Gift cards --', '[ Gift cards ]', '>> Gift cards', '~ Gift cards ~'])(
  '%s is a heading',
  (heading) => {
    for (const gap of ['\n', '\n\n']) {
      const passages = passagesOf(`We are small.\n\n${heading}${gap}They last a year.`);
      expect(passages.at(-1)).toEqual({ title: 'Gift cards', text: 'They last a year.' });
    }
  },
);

test('a numbered list, and a sentence that leads into a list, stay under their heading', () => {
  const source = '## Bring\n\nWe cannot start without these. Please bring:\n\n1. Your keys\n2. Your card';
  expect(passagesOf(source)).toEqual([
    { title: 'Bring', text: 'We cannot start without these. Please bring: Your keys. Your card.' },
  ]);
});

test('a comment stays hidden wherever it starts and whatever it holds', () => {
  const source = 'A bell is $5. <!-- We pay $2.\n\n-- Secret --\nAsk nobody. -->\n\nA lamp is $9.';
  expect(passagesOf(source)).toEqual([{ title: '', text: 'A bell is $5. A lamp is $9.' }]);
});

test.each([
  '---\nlast-updated: May\ntags:\n  - secret\n---\n',
  '\n--- \n# secret\nmargin: 40\n--- \n',
  '<!— secret -> secret —>',
  '<!– secret –>',
  '[//]: # (secret)\n',
  '<style>.secret {}</style>\n\n',
])('the note %j is hidden', (note) => {
  expect(passagesOf(`${note}A bell is $5.\n[comment]: <> (secret)`)).toEqual([{ title: '', text: 'A bell is $5.' }]);
});

test.each([
  ['---\nHours: 9 to 5\nWe close on Sunday.\n\n---\nRing us.', 'Hours: 9 to 5. We close on Sunday. Ring us.'],
  ['We close on Sunday.\n---\nRing us.', 'We close on Sunday. Ring us.'],
  ['A bath is ~~$40~~ <del>$45</del> $55.', 'A bath is (crossed out: $40) (crossed out: $45) $55.'],
  ['<p>Dogs <20 lb are $30 &amp; dogs >20 lb $40.</p>', 'Dogs <20 lb are $30 & dogs >20 lb $40.'],
  ['Rugs of 2*3 are $5, and of 4*6 $9.', 'Rugs of 2×3 are $5, and of 4×6 $9.'],
  ['- We began in\n2009. Ask us.', 'We began in 2009. Ask us.'],
  ['[Parking]: free', '[Parking]: free.'],
  ['| Bath | $55 |\n|---|---|', 'Bath, $55.'],
  ['| | Small | Large |\n|-|-|-|\n| Bath | $30 | |\n| Trim | | $9 |', 'Bath, Small: $30. Trim, Large: $9.'],
])('%j keeps its meaning', (source, text) => {
  expect(passagesOf(source)).toEqual([{ title: '', text }]);
});

test.each(['-- Ship --  \nNo.', '##Ship\nNo.', 'Q: Ship? A: No.'])('%j has a heading', (source) => {
  expect(passagesOf(source)).toEqual([{ title: expect.stringMatching(/^Ship\??$/), text: 'No.' }]);
});

test('a passage is shown with all that says what it is about', () => {
  const titles = (source, words) =>
    passagesOf(source)
      .filter(({ title, text }) => (title + text).includes(words))
      .map(({ title }) => title);
  expect(titles('# Tampa\n## Parking\nFree.\n# Largo\n## Parking\n$5.', 'Parking').sort()).toEqual([
    'Largo: Parking',
    'Tampa: Parking',
  ]);
  const list = `## Jobs\nWe are small. We never take on:\n\n${'- Work of some other kind\n'.repeat(30)}- Asbestos`;
  expect(titles(list, 'Asbestos')).toEqual(['Jobs: We never take on']);
});

test('a long heading or column name is not repeated', () => {
  const long = 'word '.repeat(400);
  for (const source of [`# ${long}\n${'It is so. '.repeat(900)}`, `|${long}|\n|-|\n${'|cell|\n'.repeat(900)}`])
    expect(JSON.stringify(passagesOf(source)).length).toBeLessThan(2 * source.length);
});

test('a heading with only a comment under it says nothing, but still heads what is below it', () => {
  const source =
    '## Parking\n<!-- Is it free? -->\n\n## Prices\n<!-- a -->\n### Bath\n$5\n## Pets\n\n<!-- b -->\n<!-- c -->\n';
  expect(passagesOf(source)).toEqual([{ title: 'Prices: Bath', text: '$5.' }]);
});
