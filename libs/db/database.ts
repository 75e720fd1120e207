import pg from 'pg';
import { AT_ONCE } from '#libs/config/operating.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { asPsqlReads } from './connection.ts';
import { Shares } from './shares.ts';
import { Sql } from './sql.ts';

// Counts and sequence numbers stay far below 2^53, and a date is not a moment in the host's zone.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);
pg.types.setTypeParser(pg.types.builtins.DATE, String);

// A new connection costs Postgres a process and cold caches, and is opened just when a burst has come.
// Some cloud networks silently drop one that has been quiet for four minutes.
const KEEP_IDLE_MS = 3 * 60_000;
// A start runs every poll at once, which opens connections that calls do not need, at 2 MB each.
const START_IS_OVER_MS = 5000;
const KEPT_AFTER_START = 2;

function msLeft(deadline: number): number {
  const left = Math.ceil(deadline - Date.now());
  if (left <= 0) throw new Failure('unavailable', 'The request ran out of time.');
  return left;
}

function ignore(): void {}

/** Statements that are sent together leave in one write, which also wakes Postgres only once. */
function gatherWrites(client: pg.PoolClient): void {
  const { stream } = client.connection;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** One service's connections, under its own role. */
export class Database {
  readonly #pool: pg.Pool;
  readonly #shares = new Shares(AT_ONCE.connectionsOfSite);

  constructor(url: string) {
    const options = {
      connectionString: asPsqlReads(url),
      max: AT_ONCE.connections,
      idleTimeoutMillis: KEEP_IDLE_MS,
      connectionTimeoutMillis: 3000,
    };
    this.#pool = new pg.Pool({ ...options, pipeline: true });
    // A lost connection fails the statement that uses it, which is where it is reported.
    this.#pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    setTimeout(() => this.#closeSpare().catch(ignore), START_IS_OVER_MS).unref();
  }

  async #closeSpare(): Promise<void> {
    while (this.#pool.idleCount > KEPT_AFTER_START) (await this.#pool.connect()).release(true);
  }

  /** Single statements, given up at the deadline. A write that a caller waits for belongs in `transaction`. */
  until(deadline: number, site?: string): Sql {
    return new Sql((query) =>
      this.#shares.within(site, deadline, () =>
        this.#pool.query({ ...query, query_timeout: msLeft(deadline) } as pg.QueryConfig),
      ),
    );
  }

  /** Commits only before the deadline, so nothing takes effect after the asker was told that it failed. */
  transaction<Result>(deadline: number, work: (sql: Sql) => Promise<Result>, site?: string): Promise<Result> {
    return this.#shares.within(site, deadline, () => this.#transaction(deadline, work));
  }

  async #transaction<Result>(deadline: number, work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await this.#pool.connect();
    let isOver = false;
    const send = async (query: pg.QueryConfig): Promise<pg.QueryResult> => {
      // A straggler, as from a `Promise.all` that has failed, would commit by itself or join another's transaction.
      if (isOver) throw new Error('The transaction has ended.');
      gatherWrites(client);
      return client.query({ ...query, query_timeout: msLeft(deadline) + 100 } as pg.QueryConfig);
    };
    let result: Result;
    try {
      // The idle limit frees the locks of a replica that is paused or cut off.
      const ms = msLeft(deadline);
      const begin = `begin; set local statement_timeout = ${ms}; set local idle_in_transaction_session_timeout = ${ms}`;
      const begun = send({ text: begin });
      // Pipelined: the first statement follows `begin` without waiting for its answer.
      begun.catch(ignore);
      result = await work(new Sql(send));
      await begun;
      msLeft(deadline);
    } catch (error) {
      client.query('rollback').then(() => client.release(), client.release);
      throw error;
    } finally {
      isOver = true;
    }
    const commit = await client.query('commit').catch((cause: Error) => {
      client.release(cause);
      throw new Failure('unknown', 'The database did not confirm the change.', { cause });
    });
    client.release();
    if (commit.command !== 'COMMIT') throw new Error('A statement failed, so the transaction was rolled back.');
    return result;
  }

  /** Runs `work` unless another replica is running the work of that name. */
  async alone(name: string, work: () => Promise<unknown>): Promise<void> {
    const client = await this.#pool.connect();
    const sql = new Sql((query) => client.query(query));
    try {
      const { held } = await sql.one<{ held: boolean }>`
        select pg_try_advisory_lock(hashtextextended(current_schema() || ${name}, 0)) as held`;
      if (held) await work().finally(() => sql.run`select pg_advisory_unlock_all()`);
      client.release();
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#pool.end();
  }
}
