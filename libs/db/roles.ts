import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { hasDatabase, SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { withClient } from './with-client.ts';

export type RoleUrls = Partial<Record<ServiceName, string>>;

interface Role {
  service: ServiceName;
  name: string;
  password: string;
}

// Nothing here needs a superuser: owning the database and CREATEROLE are enough, as on a managed Postgres.
const PREPARE = `
  select pg_advisory_xact_lock(hashtextextended('foyer roles', 0));
  create extension if not exists btree_gist schema public;
  create extension if not exists pg_trgm schema public;
  create schema if not exists foyer;
  create table if not exists foyer.roles (service text primary key, name text not null, password text not null)`;

async function createRole(admin: pg.Client, service: ServiceName): Promise<Role> {
  // Roles belong to the whole server, so the database's name keeps two installations apart.
  const role = { service, name: `${admin.database}_${service}`, password: randomBytes(24).toString('hex') };
  const name = pg.escapeIdentifier(role.name);
  const { rowCount: leftOver } = await admin.query('select from pg_roles where rolname = $1', [role.name]);
  await admin.query(`
    ${leftOver ? 'alter' : 'create'} role ${name} login password '${role.password}';
    alter role ${name} set search_path = ${service}, public;
    grant ${name} to current_user;
    create schema if not exists ${service} authorization ${name}`);
  await admin.query('insert into foyer.roles values ($1, $2, $3)', [service, role.name, role.password]);
  return role;
}

// Their hot statements take longer to plan than to run, and are written to do well with one plan for any values. Left to
// choose, Postgres plans them anew each time once its statistics tell sites or dates apart.
const KEEPS_ONE_PLAN: ServiceName[] = ['calendar'];

/** A statement's plan is kept, so one that was made while a table was empty would go on scanning it as it grows. */
async function tunePlanner(admin: pg.Client, role: Role): Promise<void> {
  const wanted = ['jit=off', 'enable_seqscan=off'];
  if (KEEPS_ONE_PLAN.includes(role.service)) wanted.push('plan_cache_mode=force_generic_plan');
  // Copies of a database share its roles but not its locks, and Postgres refuses two changes to a role at once.
  const { rows } = await admin.query('select rolconfig from pg_roles where rolname = $1', [role.name]);
  for (const setting of wanted.filter((each) => !rows[0]?.rolconfig?.includes(each)))
    await admin.query(`alter role ${pg.escapeIdentifier(role.name)} set ${setting}`);
}

/** The administrator's URL, for another role. A pooler may want more after each name, as in `postgres.<project>`. */
export async function urlFor(
  admin: pg.Client,
  adminUrl: string,
  { name, password }: Omit<Role, 'service'>,
): Promise<string> {
  const [{ role }] = (await admin.query('select session_user as role')).rows;
  const suffix = admin.user?.startsWith(role) ? admin.user.slice(role.length) : '';
  return Object.assign(new URL(adminUrl), { username: encodeURIComponent(name + suffix), password }).href;
}

/**
 * Gives each service the URL of its own role, creating roles and schemas that are missing.
 * A URL that already names one service's role serves that service alone.
 */
export async function prepareRoles(url: string): Promise<RoleUrls> {
  return withClient(url, async (admin) => {
    const { rows } = await admin.query<{ schema: ServiceName }>('select current_schema() as schema');
    const own = rows[0]?.schema;
    if (own && SERVICE_NAMES.includes(own)) return { [own]: url };

    await admin.query(`begin; ${PREPARE}`);
    const { rows: roles } = await admin.query<Role>('select * from foyer.roles');
    for (const service of SERVICE_NAMES.filter(hasDatabase)) {
      if (!roles.some((role) => role.service === service)) roles.push(await createRole(admin, service));
    }
    for (const role of roles) await tunePlanner(admin, role);
    await admin.query('commit');
    const urls: RoleUrls = {};
    for (const role of roles) urls[role.service] = await urlFor(admin, url, role);
    return urls;
  });
}
