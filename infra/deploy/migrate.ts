import pg from 'pg';
import { connectBus } from '#libs/bus/connection.ts';
import { mendStreams } from '#libs/bus/mend.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { restrictedUser } from '#libs/bus/users.ts';
import { readS3Settings, type S3Settings } from '#libs/config/s3.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { prepareRoles } from '#libs/db/roles.ts';
import { withClient } from '#libs/db/with-client.ts';
import { prepareDatabase } from '../start-services.ts';
import { explainUnreachable } from '../unreachable.ts';

export function passwordVariable(service: ServiceName): string {
  return `DATABASE_PASSWORD_${service.toUpperCase()}`;
}

/** Gives each role the password that its process was told, where the environment names one. */
async function setPasswords(admin: pg.Client, env: NodeJS.ProcessEnv): Promise<void> {
  await admin.query('begin');
  for (const service of SERVICE_NAMES) {
    const password = env[passwordVariable(service)];
    if (!password) continue;
    const update = 'update foyer.roles set password = $2 where service = $1 and password <> $2 returning name';
    for (const { name } of (await admin.query(update, [service, password])).rows) {
      await admin.query(`alter role ${pg.escapeIdentifier(name)} password ${pg.escapeLiteral(password)}`);
    }
  }
  await admin.query('commit');
}

async function prepareBucket({ bucket: Bucket, ...connection }: S3Settings): Promise<void> {
  const s3 = new (await import('@aws-sdk/client-s3')).S3(connection);
  await s3
    .headBucket({ Bucket })
    .catch((error: Error) => (error.name === 'NotFound' ? s3.createBucket({ Bucket }) : Promise.reject(error)))
    .finally(() => s3.destroy());
}

/** Does, once, all that needs an administrator, so that no service has to be one. It is safe to repeat. */
export async function migrateAll(env: NodeJS.ProcessEnv): Promise<void> {
  const { NATS_URL, DATABASE_URL } = env;
  if (!NATS_URL || !DATABASE_URL || restrictedUser(NATS_URL)) {
    throw new SetupError(
      'Set NATS_URL and DATABASE_URL, each with an administrator\'s name. "foyer deploy" writes them.',
    );
  }
  const bus = await connectBus(NATS_URL, 'command').catch(explainUnreachable('NATS_URL'));
  await prepareStreams(bus)
    .then(() => mendStreams(bus))
    .catch(explainUnreachable('NATS_URL'))
    .finally(() => bus.nats.close());

  await prepareRoles(DATABASE_URL).catch(explainUnreachable('DATABASE_URL'));
  await withClient(DATABASE_URL, (admin) => setPasswords(admin, env));
  await prepareDatabase(DATABASE_URL, SERVICE_NAMES);

  const s3 = readS3Settings(env);
  if (s3) await prepareBucket(s3).catch(explainUnreachable('the S3_* settings'));
}
