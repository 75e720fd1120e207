import { randomBytes } from 'node:crypto';
import { prepareDatabase } from '#infra/start-services.ts';
import type { Scratch } from '#infra/world/servers.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';

/** Migrates a database, so that `copyDatabase` can give each world its own in a moment. */
export async function prepareTemplate(url: string): Promise<void> {
  await prepareDatabase(url, SERVICE_NAMES);
}

export async function copyDatabase(templateUrl: string): Promise<Scratch> {
  const urlOf = (name: string): string => Object.assign(new URL(templateUrl), { pathname: name }).href;
  const run = (statement: string): Promise<unknown> => withClient(urlOf('postgres'), (admin) => admin.query(statement));
  const name = `world_${randomBytes(6).toString('hex')}`;
  await run(`create database ${name} template ${new URL(templateUrl).pathname.slice(1)}`);
  return { url: urlOf(name), stop: () => run(`drop database ${name} with (force)`) };
}
