import { hash, randomBytes } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { scratchS3 } from '#eval/testing/s3-server.ts';
import { sampleSite, worldForTest } from '#eval/testing/start-world.ts';
import { readS3Settings } from '#libs/config/s3.ts';
import { s3Store } from './s3.ts';

const s3 = await scratchS3().catch((error) => {
  if (!error.message.includes('could not be fetched')) throw error;
  process.stderr.write(`\n!!! THE S3 STORE WAS NOT TESTED, for want of a real server.\n!!! ${error.message}\n\n`);
});
afterAll(() => s3?.stop());

// More than one part of a multipart upload.
const audio = randomBytes(6 * 2 ** 20);

async function bucket(Bucket, versioned) {
  await s3.client.createBucket({ Bucket });
  if (versioned) await s3.client.putBucketVersioning({ Bucket, VersioningConfiguration: { Status: 'Enabled' } });
  return { ...s3.env, S3_BUCKET: Bucket };
}

async function keysIn(Bucket) {
  const { Versions = [], DeleteMarkers = [] } = await s3.client.listObjectVersions({ Bucket });
  const { Uploads = [] } = await s3.client.listMultipartUploads({ Bucket });
  return [...Versions, ...DeleteMarkers, ...Uploads].map(({ Key }) => Key);
}

test('half of the S3 settings is refused', () => {
  expect(readS3Settings({})).toBeUndefined();
  expect(() => readS3Settings({ S3_BUCKET: 'calls' })).toThrow(/S3_ACCESS_KEY_ID/);
});

describe.skipIf(!s3)('on a real S3 server', () => {
  test('audio is archived and played by range, and a deletion takes every version', async () => {
    const world = await worldForTest({
      sites: { green: sampleSite('greenscape') },
      env: await bucket('versioned', true),
    });
    const call = world.call('green', 'reception');
    await call.end({ artifact: { presignedMonoUrl: world.vapi.record(call.id, { type: 'audio/wav', audio }) } });
    const path = `green/calls/${call.id}/recording`;
    await expect.poll(async () => (await world.request('GET', path)).status).toBe(200);
    const { url } = await world.api('GET', path);
    expect(hash('sha256', Buffer.from(await (await fetch(url)).arrayBuffer()))).toBe(hash('sha256', audio));
    const part = await fetch(url, { headers: { range: 'bytes=5242870-5242889' } });
    expect([part.status, Buffer.from(await part.arrayBuffer())]).toEqual([206, audio.subarray(5_242_870, 5_242_890)]);

    const object = { Bucket: 'versioned', Key: `green/${call.id}/audio.wav` };
    await s3.client.deleteObject(object);
    await s3.client.putObject({ ...object, Body: 'a second version' });
    expect(await keysIn('versioned')).toHaveLength(3);
    await call.tool('decline_recording');
    await expect.poll(() => keysIn('versioned')).toEqual([]);
    expect((await fetch(url)).status).toBe(403);
  });

  test("a cut-off upload leaves nothing, and a removal spares other calls' audio", async () => {
    const store = s3Store(readS3Settings(await bucket('plain', false)));
    const { signal } = new AbortController();
    async function* cutOff() {
      yield* [audio, audio];
      throw new Error('cut off');
    }
    await expect(store.put('green/a/audio.wav', 'audio/wav', cutOff(), signal)).rejects.toThrow('cut off');
    expect(await keysIn('plain')).toEqual([]);

    for (const id of ['a', 'ab']) await store.put(`green/${id}/audio.wav`, 'audio/wav', [audio.subarray(0, 9)], signal);
    await store.removeFolder('green/a', signal);
    expect(await keysIn('plain')).toEqual(['green/ab/audio.wav']);
  });
});
