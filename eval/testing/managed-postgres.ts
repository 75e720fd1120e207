import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateSecret } from '#infra/data-folder.ts';
import { isRoot } from '#infra/embedded/ownership.ts';
import { startPostgres } from '#infra/embedded/postgres.ts';
import { ensureProgram, type Program } from '#infra/embedded/programs.ts';
import { ServerProcess } from '#infra/embedded/server-process.ts';
import { freePort } from '#infra/free-port.ts';
import { Teardown } from '#infra/teardown.ts';
import { withClient } from '#libs/db/with-client.ts';

export const PGBOUNCER: Program = { name: 'pgbouncer', binaries: ['pgbouncer'], apt: 'pgbouncer', brew: 'pgbouncer' };

const HOST = '127.0.0.1';
const NOBODY = 65534;

/** Supabase's pooler wants the project after each role's name, and PgBouncer has no such rule. This stands before it. */
function requiringSuffix(suffix: string, port: number): Server {
  async function relay(client: Socket): Promise<void> {
    const [startup] = (await once(client, 'data')) as [Buffer];
    const text = startup.toString('latin1');
    if (!text.includes(`${suffix}\0`)) return void client.destroy();
    const passed = Buffer.from(text.replace(`${suffix}\0`, '\0'), 'latin1');
    passed.writeInt32BE(passed.length);
    const pooler = connect(port, HOST).on('error', () => client.destroy());
    pooler.write(passed);
    client.pipe(pooler).pipe(client);
  }
  return createServer({ noDelay: true }, (client) => void relay(client.on('error', () => {})).catch(() => {}));
}

/** Postgres as a provider hands it over: an owner who is no superuser, a private authority, and a pooler. */
export class ManagedPostgres {
  readonly dir = mkdtempSync(join(tmpdir(), 'foyer-managed-'));
  readonly #password = generateSecret();
  readonly #teardown = new Teardown();
  #superuserUrl = '';

  /** Its certificate comes from `ca.crt`, and names another host than this one. `other-ca.crt` has signed nothing. */
  async start(): Promise<this> {
    this.#teardown.add(() => rmSync(this.dir, { recursive: true }));
    chmodSync(this.dir, 0o755);
    this.#certify('ca');
    this.#certify('other-ca');
    this.#certify('server', '-CA', 'ca.crt', '-CAkey', 'ca.key');
    if (isRoot) chownSync(join(this.dir, 'server.key'), NOBODY, NOBODY);
    const tls = { ssl: 'on', ssl_cert_file: join(this.dir, 'server.crt'), ssl_key_file: join(this.dir, 'server.key') };
    const { url, process } = await startPostgres(join(this.dir, 'postgres'), this.#password, { ...tls, fsync: 'off' });
    this.#teardown.add(() => process.stop());
    this.#superuserUrl = url;
    await this.query(`create role tenant login createrole password '${this.#password}'`);
    return this;
  }

  async query<Row>(statement: string): Promise<Row[]> {
    return (await withClient(this.#superuserUrl, (superuser) => superuser.query(statement))).rows;
  }

  /** Gives its owner's URL. */
  async createDatabase(name: string): Promise<string> {
    await this.query(`create database ${name} owner tenant`);
    return Object.assign(new URL(this.#superuserUrl), { username: 'tenant', pathname: name }).href;
  }

  /** The same database through PgBouncer in session mode, where each role is `<name>.<project>`. */
  async pooled(url: string, project: string): Promise<string> {
    const [[{ binDir, env }], port] = await Promise.all([ensureProgram(PGBOUNCER), freePort()]);
    const [users, config] = [join(this.dir, 'users.txt'), join(this.dir, 'pgbouncer.ini')];
    writeFileSync(users, `"foyer" "${this.#password}"\n`);
    const settings = {
      listen_addr: HOST,
      listen_port: port,
      unix_socket_dir: '',
      pool_mode: 'session',
      max_client_conn: 300,
      auth_type: 'scram-sha-256',
      auth_file: users,
    };
    const lines = Object.entries(settings).map((setting) => setting.join(' = '));
    const database = `* = host=${HOST} port=${new URL(url).port} auth_user=foyer`;
    writeFileSync(config, ['[databases]', database, '[pgbouncer]', ...lines, ''].join('\n'));
    const pooler = new ServerProcess({
      name: 'PgBouncer',
      command: join(binDir, 'pgbouncer'),
      args: [config],
      options: { env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) },
      logFile: join(this.dir, 'pgbouncer.log'),
      probe: () => withClient(Object.assign(new URL(url), { port }).href, (client) => client.query('select')),
    });
    await pooler.start();
    this.#teardown.add(() => pooler.stop());
    const front = requiringSuffix(`.${project}`, port);
    await once(front.listen(0, HOST), 'listening');
    this.#teardown.add(() => front.close());
    return Object.assign(new URL(url), { username: `tenant.${project}`, port: (front.address() as AddressInfo).port })
      .href;
  }

  stop(): Promise<void> {
    return this.#teardown.run();
  }

  #certify(name: string, ...signer: string[]): void {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    const args = ['req', '-x509', ...key, '-subj', `/CN=${name}.example`, '-out', `${name}.crt`, ...signer];
    execFileSync('openssl', args, { cwd: this.dir, stdio: 'pipe' });
  }
}
