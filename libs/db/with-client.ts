import pg from 'pg';
import { asPsqlReads } from './connection.ts';

/** One connection to Postgres, for the length of `work`. */
export async function withClient<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(asPsqlReads(url));
  // A lost connection fails the statement that uses it, and must not end the process too.
  await client.on('error', () => {}).connect();
  return work(client).finally(() => client.end());
}
