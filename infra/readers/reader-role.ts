import pg from 'pg';
import { SetupError } from '#libs/config/setup-error.ts';
import { readerRoles, shareWithReaders } from '#libs/db/readers.ts';
import { prepareRoles, urlFor } from '#libs/db/roles.ts';
import { withClient } from '#libs/db/with-client.ts';
import { generateSecret } from '../data-folder.ts';

const { escapeIdentifier: quoted } = pg;
const MAX_NAME_BYTES = 63;

async function roleExists(admin: pg.Client, name: string): Promise<boolean> {
  return (await admin.query('select from pg_roles where rolname = $1', [name])).rowCount === 1;
}

/** The role's name is what ties it to its site, so Postgres must not shorten it. */
function roleFor(admin: pg.Client, site: string): string {
  const name = readerRoles(admin.database).prefix + site;
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  throw new SetupError(`The role ${name} would be over Postgres's ${MAX_NAME_BYTES} letters. Shorten the site's id.`);
}

async function createRole(admin: pg.Client, site: string, password: string): Promise<string> {
  const name = roleFor(admin, site);
  const { group } = readerRoles(admin.database);
  const role = quoted(name);
  if (!(await roleExists(admin, group))) await admin.query(`create role ${quoted(group)}`);
  // The limits keep a runaway dashboard from starving the phone lines.
  await admin.query(`
    ${(await roleExists(admin, name)) ? 'alter' : 'create'} role ${role} login password '${password}' connection limit 10;
    alter role ${role} set default_transaction_read_only = on;
    alter role ${role} set statement_timeout = '60s';
    alter role ${role} set idle_in_transaction_session_timeout = '60s';
    grant ${quoted(group)} to ${role};
    grant connect on database ${quoted(admin.database as string)} to ${quoted(group)}`);
  return name;
}

/** Creates a site's read-only role, or gives it a new password, and returns its URL. */
export async function grantReader(adminUrl: string, site: string): Promise<string> {
  const password = generateSecret();
  const readerUrl = await withClient(adminUrl, async (admin) =>
    urlFor(admin, adminUrl, { name: await createRole(admin, site, password), password }),
  );
  for (const url of Object.values(await prepareRoles(adminUrl))) {
    await withClient(url, async (service) => {
      // Callers' statements would queue behind ours while it waited for a table.
      await service.query("set lock_timeout = '1s'");
      await shareWithReaders(service);
    });
  }
  return readerUrl;
}

/** False if the site has no read-only role. */
export async function dropReader(admin: pg.Client, site: string): Promise<boolean> {
  const name = readerRoles(admin.database).prefix + site;
  if (Buffer.byteLength(name) > MAX_NAME_BYTES || !(await roleExists(admin, name))) return false;
  await admin.query(`drop role ${quoted(name)}`);
  return true;
}

export async function revokeReader(adminUrl: string, site: string): Promise<void> {
  if (!(await withClient(adminUrl, (admin) => dropReader(admin, site))))
    throw new SetupError(`${site} has no read-only role.`);
}
