import { Failure } from '#libs/contracts/failure.ts';
import type { DateOrder } from '#libs/time/date-order.ts';
import { numericDates } from './dates.ts';

const MOST_HELD_CHARACTERS = 8_000_000;
const UNPROVEN =
  'No date in the first 8 MB shows whether the day or the month comes first. Set the dates option to dmy or mdy.';

/**
 * From the first date that could be read both ways, holds records back until a later date proves the order or the file
 * ends. So no row is stored on a guess that the file goes on to contradict.
 */
export async function* untilOrderIsProven<Item extends { cells: string[] }>(
  records: AsyncIterable<Item>,
  datesOf: (cells: string[]) => string[],
  onProof: (order: DateOrder) => void,
): AsyncGenerator<Item> {
  const held: Item[] = [];
  let heldCharacters = 0;
  let proof: DateOrder | undefined;

  for await (const record of records) {
    if (proof) {
      yield record;
      continue;
    }
    const dates = numericDates(datesOf(record.cells));
    proof = dates.find(({ order }) => order)?.order;
    if (proof) onProof(proof);
    if (dates.length === 0 && held.length === 0) {
      yield record;
      continue;
    }
    held.push(record);
    if (proof) yield* held.splice(0);
    else heldCharacters += record.cells.join().length;
    if (heldCharacters > MOST_HELD_CHARACTERS) throw new Failure('invalid', UNPROVEN);
  }
  yield* held;
}
