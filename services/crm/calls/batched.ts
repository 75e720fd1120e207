import DataLoader from 'dataloader';

/** Gives a function that writes one item. Those given within `windowMs` are written together, and fail together. */
export function batched<Item>(
  windowMs: number,
  write: (items: readonly Item[]) => Promise<void>,
): (item: Item) => Promise<unknown> {
  const loader = new DataLoader((items: readonly Item[]) => write(items).then(() => items), {
    cache: false,
    batchScheduleFn: (run) => setTimeout(run, windowMs),
  });
  return (item) => loader.load(item);
}
