import { SetupError } from './setup-error.ts';

export interface S3Settings {
  bucket: string;
  region: string;
  endpoint?: string;
  forcePathStyle: boolean;
  credentials: { accessKeyId: string; secretAccessKey: string };
}

/** Nothing when no `S3_*` variable is set. Half a setting must not quietly send recordings to the local disk. */
export function readS3Settings(env: NodeJS.ProcessEnv): S3Settings | undefined {
  const { S3_BUCKET, S3_ACCESS_KEY_ID, S3_SECRET_ACCESS_KEY, S3_ENDPOINT, S3_REGION, S3_FORCE_PATH_STYLE } = env;
  if (!(S3_BUCKET || S3_ACCESS_KEY_ID || S3_SECRET_ACCESS_KEY || S3_ENDPOINT)) return undefined;
  // With no credentials of its own, the SDK would go looking for the machine's.
  if (!(S3_BUCKET && S3_ACCESS_KEY_ID && S3_SECRET_ACCESS_KEY)) {
    throw new SetupError('To keep recordings in S3, set all of S3_BUCKET, S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY.');
  }
  if (S3_ENDPOINT && !(/^https?:\/\//.test(S3_ENDPOINT) && URL.canParse(S3_ENDPOINT))) {
    throw new SetupError('S3_ENDPOINT must be a whole address, such as https://s3.example.com.');
  }
  return {
    bucket: S3_BUCKET,
    region: S3_REGION || 'us-east-1',
    endpoint: S3_ENDPOINT || undefined,
    forcePathStyle: !!S3_ENDPOINT && S3_FORCE_PATH_STYLE !== 'false',
    credentials: { accessKeyId: S3_ACCESS_KEY_ID, secretAccessKey: S3_SECRET_ACCESS_KEY },
  };
}
