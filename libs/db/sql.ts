import type pg from 'pg';

type Statement = [strings: TemplateStringsArray, ...values: unknown[]];

const prepared = new WeakMap<TemplateStringsArray, { name: string; text: string }>();
let statementCount = 0;

/**
 * When Postgres sees that a list is short, it plans the statement again on every run, which costs more than running
 * it. Inside a subquery the length is hidden, so a list that is cast, as in `${ids}::text[]`, is put in one.
 */
function withOnePlan(text: string): string {
  return text.replace(/\$\d+(::\w+\[\])/g, '(select $&)$1');
}

/** Every `${value}` is bound, never spliced. Each place in the source is one prepared statement. */
function toQuery([strings, ...values]: Statement): pg.QueryConfig {
  let statement = prepared.get(strings);
  if (!statement) {
    const text = strings.reduce((text, part, at) => `${text}$${at}${part}`);
    statement = { name: `s${statementCount++}`, text: withOnePlan(text) };
    prepared.set(strings, statement);
  }
  return { name: statement.name, text: statement.text, values };
}

/** Runs SQL written as tagged templates. Arrays bind as Postgres arrays, so pass JSON through `JSON.stringify`. */
export class Sql {
  readonly #send: (query: pg.QueryConfig) => Promise<pg.QueryResult>;

  constructor(send: (query: pg.QueryConfig) => Promise<pg.QueryResult>) {
    this.#send = send;
  }

  async rows<Row>(...statement: Statement): Promise<Row[]> {
    return (await this.#send(toQuery(statement))).rows;
  }

  async first<Row>(...statement: Statement): Promise<Row | undefined> {
    return (await this.rows<Row>(...statement))[0];
  }

  /** For statements that always give a row, such as an insert or a count. */
  async one<Row>(...statement: Statement): Promise<Row> {
    const row = await this.first<Row>(...statement);
    if (!row) throw new Error('A statement that must give a row gave none.');
    return row;
  }

  async exists(...statement: Statement): Promise<boolean> {
    return (await this.run(...statement)) > 0;
  }

  /** Gives the number of rows changed. */
  async run(...statement: Statement): Promise<number> {
    return (await this.#send(toQuery(statement))).rowCount ?? 0;
  }

  /** Waits for a named lock, which is held until the transaction ends. */
  async lock(name: string): Promise<void> {
    await this.run`select pg_advisory_xact_lock(hashtextextended(current_schema() || ${name}, 0))`;
  }
}
