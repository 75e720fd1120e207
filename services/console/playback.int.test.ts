import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { scratchS3 } from '#eval/testing/s3-server.ts';
import { silence } from '#eval/testing/silence.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const [s3, browser] = await Promise.all([scratchS3(), launchBrowser()]);
await s3.client.createBucket({ Bucket: 'calls' });
const world = await worldForFile({
  pace: UNHURRIED,
  sites: { green: sampleSite('greenscape') },
  env: { ...s3.env, S3_BUCKET: 'calls' },
});
afterAll(() => Promise.all([browser.close(), s3.stop()]));
const { signIn } = visitorsOf(world, browser);

async function openCall({ isRecorded }) {
  const call = world.call('green', 'reception');
  await call.answer();
  for (const words of ['Hello', 'My hedge has died']) call.callerSays(words);
  const audio = { type: 'audio/wav', audio: silence(120) };
  await call.end({ artifact: isRecorded ? { presignedMonoUrl: world.vapi.record(call.id, audio) } : {} });
  const path = `green/calls/${call.id}`;
  await expect.poll(async () => (await world.request('GET', isRecorded ? `${path}/recording` : path)).status).toBe(200);
  return { page: await signIn(path), object: { Bucket: 'calls', Key: `green/${call.id}/audio.wav` } };
}
const positionIn = (page) => () => page.locator('audio').evaluate((audio) => audio.currentTime);

test('a recording on S3 plays, and seeks far into the call', async () => {
  const { page } = await openCall({ isRecorded: true });
  await page.press('Play recording');
  await expect.poll(positionIn(page)).toBeGreaterThan(0.1);
  await page.locator('audio').evaluate((audio) => Object.assign(audio, { currentTime: 100 }));
  await expect.poll(positionIn(page)).toBeGreaterThan(100.1);
});

test('a file that is gone from S3 is said to be, and plays once it is back', async () => {
  const { page, object } = await openCall({ isRecorded: true });
  await s3.client.deleteObject(object);
  await page.press('Play recording');
  await sees(page, "The recording's file is gone");
  await expectAccessible(page);
  await s3.client.putObject({ ...object, Body: silence(120) });
  await page.press('Play recording');
  await expect.poll(positionIn(page)).toBeGreaterThan(0.1);
  await expect.poll(async () => (await world.api('GET', 'green/alerts')).items).toEqual([]);
});

test('audio that no player can read is said, and so is a call that has none', async () => {
  const { page, object } = await openCall({ isRecorded: true });
  await s3.client.putObject({ ...object, Body: Buffer.alloc(silence(120).length, 1) });
  await page.press('Play recording');
  await sees(page, 'The recording could not be played.');

  const silent = await openCall({ isRecorded: false });
  await silent.page.press('Play recording');
  await sees(silent.page, 'This call has no recording.');
});
