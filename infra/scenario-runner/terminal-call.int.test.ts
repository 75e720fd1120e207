import { chmodSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FakeModel } from '#eval/fakes/model.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';

async function typeInto(args, lines, env = {}) {
  const ran = await runFoyer(['call', ...args], { cwd: tmpdir(), env, input: `${lines.join('\n')}\n` });
  expect(ran).toMatchObject({ status: 0 });
  return ran.stdout;
}

test('with no key, a person books by picking tools', async () => {
  const skipTheRest = Array(10).fill('');
  const check = ['check_availability', 'as soon as possible', 'Design call', ...skipTheRest];
  const printed = await typeInto(['--from', '+17275550142'], [...check, 'book_event', '1', ...skipTheRest, 'q']);
  expect(printed).toMatch(/Appointment: Design call for Dana McAllister, .*, booked/);
});

test('with a key, a model plays the assistant', async () => {
  const model = await new FakeModel().start();
  onTestFinished(() => model.stop());
  model.respond = ({ last }) => ({ tool: 'verify_identity', args: { utterance: last } });
  expect(await typeInto(['--door'], ["It's Katie Marshall."], model.env)).toMatch(
    /→ granted[\s\S]*The tone 1 is played/,
  );
});

test('a second signal does not leave the scratch servers behind', async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'foyer-call-'));
  // Root runs Postgres as another user.
  chmodSync(scratch, 0o755);
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const folders = () => readdirSync(scratch).filter((name) => name.startsWith('foyer-'));
  const call = await spawnFoyer(['call'], tmpdir(), { TMPDIR: scratch }, 'q hangs up');
  expect(folders()).not.toEqual([]);
  expect(await Promise.all([call.stop('SIGINT'), call.stop('SIGTERM')])).toEqual([130, 130]);
  expect(folders()).toEqual([]);
});
