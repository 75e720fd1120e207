import { createHmac } from 'node:crypto';
import { chownSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { robotUser, serviceUser } from '#libs/bus/users.ts';
import type { Site } from '#libs/config/site.ts';
import { readSites } from '#libs/config/site-folder.ts';
import { hasDatabase, SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { DataFolder } from '../data-folder.ts';
import { isRoot } from '../embedded/ownership.ts';
import { passwordVariable } from './migrate.ts';
import { NATS_ADMIN, NATS_CONFIG, natsAccounts } from './nats-config.ts';

type Variables = Record<string, string>;

export interface DeployOptions {
  /** `host:port` of each server, as the services reach it. A cluster's are joined by commas. */
  nats: string;
  postgres: string;
}

/** By convention no account on the host has this id. */
const NONROOT_UID = 65_532;

/** An installation that has recordings in MinIO keeps it. */
const WITH_MINIO = 'docker-compose.yml:infra/deploy/compose.minio.yml';

/** Adds the variables that a file lacks, so that whatever the operator changed or added stays. */
function completeEnvFile(file: string, variables: Variables): void {
  const text = existsSync(file) ? `${readFileSync(file, 'utf8').trimEnd()}\n` : '';
  const missing = Object.entries(variables).filter(([name]) => !new RegExp(`^${name}=`, 'm').test(text));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text + missing.map(([name, value]) => `${name}=${value}\n`).join(''), { mode: 0o600 });
}

/**
 * Gives the id of the containers' user, and gives that user the private files that they need. It is the owner of
 * `sites/`, unless that is root.
 */
function prepareUser(sites: Site[], dataDir: string): number {
  const uid = statSync('sites').uid || NONROOT_UID;
  const paths = [dataDir, ...sites.map(({ dir }) => join(dir, '.env'))].filter(existsSync);
  if (isRoot) for (const path of paths) chownSync(path, uid, -1);
  return uid;
}

/** Writes `deploy/` beside `sites/`: a NATS configuration, and for each process a file with its own secrets only. */
export function writeSettings({ nats, postgres }: DeployOptions): void {
  const sites = readSites('sites', { env: process.env, services: [] });
  const doors = sites.filter((site) => site.door).map(({ id }) => id);
  const folder = new DataFolder('deploy');
  // Each password is derived from one stored key, so running this again gives the same passwords.
  const { key } = folder.ensureSecrets(['key']);
  const secret = (name: string): string => createHmac('sha256', key).update(name).digest('hex').slice(0, 48);
  const natsPassword = (user: string): string => secret(`nats/${user}`);
  const natsUrl = (user: string): string => `nats://${user}:${natsPassword(user)}@${nats}`;
  const databaseUrl = (role: string): string => `postgres://${role}:${secret(`postgres/${role}`)}@${postgres}/foyer`;

  const admin = { FOYER_ADMIN_TOKEN: secret('admin token') };
  const extras: Partial<Record<ServiceName, Variables>> = { gateway: admin };
  const files: Record<string, Variables> = {
    postgres: { POSTGRES_USER: 'foyer', POSTGRES_PASSWORD: secret('postgres/foyer') },
    admin: { NATS_URL: natsUrl(NATS_ADMIN), DATABASE_URL: databaseUrl('foyer'), ...admin },
  };
  for (const service of SERVICE_NAMES) {
    const user = serviceUser(service);
    const database = hasDatabase(service) && { DATABASE_URL: databaseUrl(user) };
    files[service] = { NATS_URL: natsUrl(user), ...database, ...extras[service] };
    if (database) files.admin = { ...files.admin, [passwordVariable(service)]: secret(`postgres/${user}`) };
  }
  for (const site of doors) files[`robots/${site}`] = { NATS_URL: natsUrl(robotUser(site)), FOYER_SINKS: 'reachy' };

  for (const [name, variables] of Object.entries(files)) completeEnvFile(folder.path(`${name}.env`), variables);
  const data = new DataFolder(folder.path('data'));
  data.create();
  completeEnvFile('.env', { FOYER_UID: String(prepareUser(sites, data.dir)), FOYER_PUBLIC_URL: '' });
  if (existsSync(folder.path('s3.env'))) completeEnvFile('.env', { COMPOSE_FILE: WITH_MINIO });
  // In place: a container keeps seeing the file that was mounted, even after another takes its name.
  const users = `accounts: ${JSON.stringify(natsAccounts(doors, natsPassword), null, 2)}\n`;
  writeFileSync(folder.path('nats-users.conf'), users, { mode: 0o600 });
  if (!existsSync(folder.path('nats.conf'))) writeFileSync(folder.path('nats.conf'), NATS_CONFIG);
  writeFileSync(folder.path('.gitignore'), '*\n');
}
