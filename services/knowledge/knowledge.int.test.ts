import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import {
  countQuestions,
  erasePerson,
  exportPerson,
  knowledgeForPrompt,
  noteLateQuestion,
} from '#libs/contracts/knowledge.ts';

const withFile = (text, reception = {}) =>
  sampleSite('greenscape', { reception: { knowledge: 'facts', ...reception }, files: { 'facts/bikes.md': text } });
const ofLength = (length) =>
  `${'We mend bikes. '.repeat(2000).slice(0, length - 14)} Bells are $5.<!-- ${'x'.repeat(999)} -->`;
const parts = Array.from(
  { length: 200 },
  (_, at) => `## Part ${at}\n\nDo you need number ${at}? ${'We stock it. '.repeat(9)}`,
);

const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    shop: withFile('# Punctures\n\nA puncture costs $12. {{ customer.number }} {% if x %} <!-- We pay $2. -->', {
      closed: ['2020-01-01', '2027-12-24..2027-12-31'],
      services: [{ name: 'Tune-up', duration: '90m', price: 'from $40', terms: { en: 'Parts are extra.' } }],
      cancellation: { within: '24h', terms: 'There is a $30 fee.' },
    }),
    full: withFile(ofLength(16_000)),
    over: withFile(ofLength(16_001)),
    large: withFile(`${parts.join('\n\n')}\n\n## Wheels\n### Punctures\nMended for $12.\n### Truing\nIt is $20.`),
  },
  only: ['gateway', 'knowledge'],
});
await world.addReplica(['knowledge']);

const rpc = (subject, data, site = 'green') => ask(world.bus, subject, data, { site });
const search = (site, query, keywords?) =>
  world.call(site, 'reception').tool('search_knowledge_base', { query, keywords });
const note = (question, call = world.call('green', 'reception')) => call.tool('note_question', { question });
const listed = async (status = 'open') => (await world.api('GET', `green/questions?status=${status}`)).items;

/** Asked often enough to reach both replicas, which must agree. */
async function promptOf(site) {
  const replies = await Promise.all(Array.from({ length: 16 }, () => rpc(knowledgeForPrompt, {}, site)));
  const texts = new Set(replies.map(({ text }) => text));
  return texts.size === 1 ? [...texts][0] : '';
}

describe('knowledge of up to 16,000 characters', () => {
  test('is in the prompt, with what the settings say, and with no comment or template', async () => {
    const prompt = await promptOf('shop');
    for (const fact of [
      'A puncture costs $12.',
      'Saturday: 9 am to 2 pm.',
      'Also closed on Friday 2027-12-24 to Friday 2027-12-31.',
      'Tune-up takes 90 minutes. Price: from $40. Parts are extra.',
      'Within 1 day: There is a $30 fee.',
    ])
      expect(prompt).toContain(fact);
    expect(prompt).not.toMatch(/[{}]|We pay/);
  });

  test('is counted without its comments', async () => {
    expect(await promptOf('full')).toContain('Bells are $5.');
    expect(await promptOf('over')).not.toContain('Bells are $5.');
  });

  test('is given whole by the tool, in any language, with the best passage first', async () => {
    expect(JSON.stringify((await search('green', '¿cuánto cuesta el césped?')).passages)).toMatch(/\$55.*hurricane/s);
    expect((await search('green', 'do you prune hedges')).passages[0].title).toBe('Prices: Trees and hedges');
  });
});

describe('larger knowledge', () => {
  const titles = async (...words) => (await search('large', ...words)).passages.map(({ title }) => title);

  test('is listed by its headings', async () => {
    const prompt = await promptOf('large');
    expect(prompt).toMatch(/search_knowledge_base.*Part 199 \| Wheels \| Punctures/);
    expect(prompt).not.toContain('$12');
  });

  test("is searched by words, by the model's keywords and by heading", async () => {
    expect((await titles('do you mend a puncture'))[0]).toBe('Wheels: Punctures');
    expect(await titles('thorn', ['punctured', 'tyre'])).toEqual(['Wheels: Punctures']);
    expect(await titles('wheels')).toEqual(['Wheels: Punctures', 'Wheels: Truing']);
    expect(JSON.stringify((await search('large', 'stock')).passages).length).toBeLessThan(4000);
    expect(await search('large', 'llamas')).toMatchObject({
      status: 'none',
      topics: expect.arrayContaining(['Wheels']),
    });
  });
});

test('an edited file is picked up', async () => {
  writeFileSync(join(world.sitesDir, 'shop/facts/bikes.md'), 'A puncture costs $150.');
  await expect.poll(() => promptOf('shop')).toContain('A puncture costs $150.');
});

test('an unanswered question is listed once, and its answer reaches every replica until it is withdrawn', async () => {
  const call = world.call('green', 'reception');
  expect(await note('Do you build koi ponds? 727-555-0133', call)).toMatchObject({ status: 'noted' });
  await note('do you build koi ponds, 727 555 0133', call);
  await note('Can you build a koi pond');
  const [question, ...others] = await listed();
  expect([question, others]).toMatchObject([{ question: 'Do you build koi ponds? …', times_asked: 2 }, []]);
  expect(await rpc(countQuestions, { from: new Date(0), until: world.clock.now() })).toEqual({ unanswered: 1 });

  const path = `questions/${question.id}`;
  for (const elsewhere of [`shop/${path}`, 'green/questions/x', `green/questions/${'9'.repeat(30)}`]) {
    expect((await world.request('POST', `${elsewhere}/answer`, { answer: 'No.' })).status).toBe(404);
  }
  await world.api('POST', `green/${path}/answer`, { answer: 'Yes, from $4,000.', question: 'Ponds' });
  expect(await promptOf('green')).toContain('Ponds: Yes, from $4,000.');
  expect(await listed()).toEqual([]);

  await world.api('POST', `green/${path}/dismiss`);
  expect(await promptOf('green')).toMatch(/^(?!.*4,000).*GreenScape/s);
});

test("a caller's wording finds an answer, is never shown to the model, and goes with an erasure", async () => {
  const call = world.call('green', 'reception');
  await note('gazebo for Zelda Quill', call);
  await note('pergola for Zelda Quill', call);
  const [{ id, question }] = await listed();
  await world.api('POST', `green/questions/${id}/answer`, { question, answer: 'It costs $3,000.' });
  const { passages } = await search('green', 'pergola');
  expect(passages[0]).toEqual({ title: '', text: 'It costs $3,000.' });
  expect(JSON.stringify(passages) + (await promptOf('green'))).not.toMatch(/quill/i);

  const person = { call_ids: [call.id], phones: [] };
  expect((await rpc(exportPerson, person)).questions).toHaveLength(2);
  expect(await rpc(erasePerson, person)).toEqual({ questions: 2 });
  const rows = await world.rows('select * from knowledge.questions q full join knowledge.askings on question_id = id');
  expect(JSON.stringify(rows)).not.toMatch(/quill/i);
  expect(await listed()).toEqual([]);
  expect(await promptOf('green')).toContain('It costs $3,000.');
});

test('questions that differ by one word are both kept, and askings follow a rewording', async () => {
  const add = (question, answer) => world.api('POST', 'shop/questions', { question, answer });
  const before = await add('Can I pay before the work?', 'Yes.');
  await add('Can I pay after the work?', 'No.');
  expect(await promptOf('shop')).toContain('Can I pay after the work? No.\nCan I pay before the work? Yes.');

  await world.api('POST', `shop/questions/${before.id}/answer`, { question: 'Do you take cards?', answer: 'Yes.' });
  for (const question of ['Can I pay before the work?', 'do you take cards'])
    await note(question, world.call('shop', 'reception'));
  expect((await world.api('GET', 'shop/questions')).items).toMatchObject([{ question: 'Can I pay before the work?' }]);
  expect((await world.api('GET', 'shop/questions?status=answered')).items[1]).toMatchObject({ times_asked: 1 });
});

test("a report's question is listed only for a call that noted none", async () => {
  const call = world.call('full', 'reception');
  await note('Do you sell unicycles?', call);
  await rpc(noteLateQuestion, { call_id: call.id, question: 'Whether unicycles are sold' }, 'full');
  await rpc(noteLateQuestion, { call_id: 'another', question: 'Whether tandems are sold' }, 'full');
  const { items } = await world.api('GET', 'full/questions');
  expect(items.map(({ question }) => question)).toEqual(['Whether tandems are sold', 'Do you sell unicycles?']);
});

test('the command lists, answers and tries questions', async () => {
  const foyer = async (...args) => (await runFoyer(['questions', ...args, '--site', 'green'], { world })).stdout;
  await note('Do you rent \u001b[31m kayaks?');
  const [, id] = /^(\d+) +1 +Do you rent +\[31m kayaks\?$/m.exec(await foyer('list'));
  await foyer('answer', id, 'We have two of them.', '--question', 'Do you rent kayaks?');
  expect(await foyer('try', 'kayaks')).toContain('fit best.\n\nDo you rent kayaks?\n  We have two of them.\n');
});
