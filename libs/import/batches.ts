import { giveWay } from '#libs/service/give-way.ts';
import { type Row, RowProblem } from './row.ts';

/** How rows become the items of one kind of import. */
export interface Reader<Name extends string, Item> {
  /** Throws a `RowProblem` for a row that cannot be taken. */
  read(row: Row<NoInfer<Name>>): Item;
  /** For an item that is more work to store than most, how many rows it counts as. */
  weigh?(item: Item): number;
}

/** A row, and what could be made of it. */
export interface Attempt<Item> {
  row: Row<string>;
  item: Item | RowProblem;
}

// A batch is one transaction, and is kept short for the calls that are served meanwhile.
const BATCH_ROWS = 150;
const CHARACTERS_A_ROW = 1000;

function attempt<Name extends string, Item>(reader: Reader<Name, Item>, row: Row<Name>): Item | RowProblem {
  const { damage } = row;
  try {
    return damage ? new RowProblem(damage) : reader.read(row);
  } catch (error) {
    if (error instanceof RowProblem) return error;
    throw error;
  }
}

export async function* inBatches<Name extends string, Item>(
  reader: Reader<Name, Item>,
  rows: AsyncIterable<Row<Name>>,
): AsyncGenerator<Attempt<Item>[]> {
  let batch: Attempt<Item>[] = [];
  let weight = 0;
  for await (const row of rows) {
    await giveWay();
    const item = attempt(reader, row);
    batch.push({ row, item });
    const characters = row.written.reduce((sum, cell) => sum + cell.length, 0);
    weight += Math.max(characters / CHARACTERS_A_ROW, item instanceof RowProblem ? 1 : (reader.weigh?.(item) ?? 1));
    if (weight < BATCH_ROWS) continue;
    yield batch;
    [batch, weight] = [[], 0];
  }
  yield batch;
}

/** Makes each value while the one before is in use, so that this thread and Postgres work at the same time. */
export async function* oneAhead<Value>(source: AsyncGenerator<Value>): AsyncGenerator<Value> {
  try {
    for (let next = await source.next(); !next.done; ) {
      const coming = source.next();
      // It is thrown in its turn.
      coming.catch(() => {});
      yield next.value;
      next = await coming;
    }
  } finally {
    await source.return(undefined);
  }
}
