import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { countQuestions, erasePerson, exportPerson } from '#libs/contracts/knowledge.ts';

const shop = sampleSite('greenscape', {
  reception: { knowledge: 'facts' },
  files: { 'facts/bikes.md': '# Punctures\n\nA puncture costs $12.', 'facts/logo.png': '\0' },
});
const world = await worldForFile({ sites: { green: sampleSite('greenscape'), shop }, only: ['gateway', 'knowledge'] });
await world.addReplica(['knowledge']);

const search = (query, call = world.call('green', 'reception')) => call.tool('search_knowledge_base', { query });
const listed = async (status = 'open') => (await world.api('GET', `green/questions?status=${status}`)).items;
const rpc = (subject, data) => ask(world.bus, subject, data, { site: 'green' });

/** What a question gets, asked often enough to reach both replicas. */
async function answers(query, site = 'green') {
  const results = await Promise.all(
    Array.from({ length: 16 }, () => world.api('GET', `${site}/knowledge?query=${query}`)),
  );
  return [...new Set(results.map(({ passages }) => passages[0]?.text))];
}

test("a caller gets passages from the site's own files, and its hours from the site file", async () => {
  const { status, passages } = await search('how much to cut my grass');
  expect([status, passages[0].title]).toEqual(['found', 'Prices: Lawn maintenance']);
  expect((await search('when are you open on Saturday')).passages[0].text).toContain('Saturday: 9 am to 2 pm.');
  expect(await answers('puncture')).toEqual([undefined]);
  expect(await search('hmm')).toMatchObject({ status: 'none', topics: expect.arrayContaining(['Irrigation']) });
});

test("the model's keywords find what the caller's words do not, and a wrong guess does no harm", async () => {
  const ask = (query, keywords) => world.call('shop', 'reception').tool('search_knowledge_base', { query, keywords });
  expect((await ask('a thorn in my Schwalbe', null)).status).toBe('none');
  for (const keywords of ['puncture, inner tube', ['puncture', 'inner tube']])
    expect((await ask('a thorn in my Schwalbe', keywords)).passages[0].title).toBe('Punctures');
  expect((await ask('puncture', 'valve sealant rim gasket')).passages[0].title).toBe('Punctures');
});

test('an unanswered question is listed once, and its answer reaches every replica until it is withdrawn', async () => {
  const call = world.call('green', 'reception');
  expect(await search('Do you build koi ponds? I am on 727-555-0133', call)).toMatchObject({ status: 'none' });
  await search('do you build koi ponds, 727 555 0133', call);
  await search('7275550199, can you build a koi pond');
  const [question, ...others] = await listed();
  expect([question, others]).toMatchObject([{ question: 'Do you build koi ponds? I am on …', times_asked: 2 }, []]);
  expect(await rpc(countQuestions, { from: new Date(0), until: world.clock.now() })).toEqual({ unanswered: 1 });
  expect(await answers('koi pond')).toEqual([undefined]);

  const path = `questions/${question.id}`;
  for (const elsewhere of [`shop/${path}`, 'green/questions/x', `green/questions/${'9'.repeat(30)}`]) {
    expect((await world.request('POST', `${elsewhere}/answer`, { answer: 'No.' })).status).toBe(404);
  }
  await world.api('POST', `green/${path}/answer`, { answer: 'Yes, from $4,000.' });
  expect(await answers('koi pond')).toEqual(['Yes, from $4,000.']);
  expect(await listed()).toEqual([]);

  await world.api('POST', `green/${path}/dismiss`);
  expect(await answers('koi pond')).toEqual([undefined]);
});

test("erasure takes a caller's words and leaves the owner's answer", async () => {
  const call = world.call('green', 'reception');
  await search('gazebo for Zelda Quill', call);
  await search('pergola for Zelda Quill', call);
  const [{ id, question }] = await listed();
  await world.api('POST', `green/questions/${id}/answer`, { question, answer: 'A pergola costs $3,000.' });
  const person = { call_ids: [call.id], phones: [] };
  expect((await rpc(exportPerson, person)).questions).toHaveLength(2);

  expect(await rpc(erasePerson, person)).toEqual({ questions: 2 });
  const rows = await world.rows('select * from knowledge.questions q full join knowledge.askings on question_id = id');
  expect(JSON.stringify(rows)).not.toMatch(/quill/i);
  expect(await listed()).toEqual([]);
  expect((await search('pergola')).passages[0]).toEqual({ title: '', text: 'A pergola costs $3,000.' });
});

test('an edited file is picked up', async () => {
  expect(await answers('puncture', 'shop')).toEqual(['A puncture costs $12.']);
  writeFileSync(join(world.sitesDir, 'shop/facts/bikes.md'), 'A puncture costs $150.');
  await expect.poll(() => answers('puncture', 'shop')).toEqual(['A puncture costs $150.']);
});

test('the command lists, answers and tries questions', async () => {
  const foyer = async (...args) => (await runFoyer(['questions', ...args, '--site', 'green'], { world })).stdout;
  await search('Do you rent \u001b[31m kayaks?');
  const [, id] = /^(\d+) +1 +Do you rent +\[31m kayaks\?$/m.exec(await foyer('list'));
  await foyer('answer', id, 'We have two of them.', '--question', 'Do you rent kayaks?');
  expect(await foyer('try', 'kayaks')).toBe('Do you rent kayaks?\n  We have two of them.\n');
});
