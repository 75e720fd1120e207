import { Readable } from 'node:stream';
import { S3, type S3ServiceException } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { S3Settings } from '#libs/config/s3.ts';
import type { Store } from './store.ts';

interface Stored {
  Key?: string;
  VersionId?: string;
}

export function s3Store({ bucket: Bucket, ...connection }: S3Settings): Store {
  const s3 = new S3({
    ...connection,
    // Several S3-compatible stores refuse the checksums that the SDK would add.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });

  /** In a versioned bucket, a delete that names no version only hides the audio. */
  async function everyVersion(Prefix: string, abortSignal: AbortSignal): Promise<Stored[]> {
    try {
      const { Versions = [], DeleteMarkers = [] } = await s3.listObjectVersions({ Bucket, Prefix }, { abortSignal });
      return [...Versions, ...DeleteMarkers];
    } catch (error) {
      // Stores with no versioning, such as Garage and R2, do not implement the listing.
      if ((error as S3ServiceException).$metadata?.httpStatusCode !== 501) throw error;
      return (await s3.listObjectsV2({ Bucket, Prefix }, { abortSignal })).Contents ?? [];
    }
  }

  return {
    async put(Key, ContentType, content, signal) {
      const params = { Bucket, Key, ContentType, Body: Readable.from(content, { objectMode: false }) };
      const upload = new Upload({ client: s3, params, queueSize: 2 });
      signal.addEventListener('abort', () => upload.abort(), { once: true });
      await upload.done();
    },

    async read(Key, { start, end }, abortSignal) {
      const { Body } = await s3.getObject({ Bucket, Key, Range: `bytes=${start}-${end}` }, { abortSignal });
      return Body as Readable;
    },

    async removeFolder(folder, abortSignal) {
      const Prefix = `${folder}/`;
      const { Uploads = [] } = await s3.listMultipartUploads({ Bucket, Prefix }, { abortSignal });
      for (const { Key, UploadId } of Uploads)
        await s3.abortMultipartUpload({ Bucket, Key, UploadId }, { abortSignal });
      for (const { Key, VersionId } of await everyVersion(Prefix, abortSignal)) {
        await s3.deleteObject({ Bucket, Key, VersionId }, { abortSignal });
      }
    },
  };
}
