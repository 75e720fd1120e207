// One thread serves live calls and everything else. Work that nobody on a phone waits for runs in short slices, and
// between them stands aside for as long as a call's request is being answered.

import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 2;
// On a line that is never quiet, other work still gets a slice this often.
const LONGEST_WAIT_MS = 20;
// A request that is older is waiting for an approver or a vendor, and does not need the processor.
const URGENT_FOR_MS = 100;

let inFlight = 0;
let lastBegan = 0;
let sliceEnds = 0;
let waiting: Promise<void> | undefined;
let onQuiet: (() => void) | undefined;

function ended(): void {
  inFlight -= 1;
  if (inFlight === 0) onQuiet?.();
}

/** Marks work that a caller is waiting for. */
export function comingFirst<Result>(work: Promise<Result>): Promise<Result> {
  inFlight += 1;
  lastBegan = performance.now();
  work.then(ended, ended);
  return work;
}

function quiet(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_WAIT_MS);
    onQuiet = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

async function nextSlice(): Promise<void> {
  await setImmediate();
  if (inFlight > 0 && performance.now() - lastBegan < URGENT_FOR_MS) {
    await quiet();
    // The reply goes out first.
    await setImmediate();
  }
  waiting = undefined;
  sliceEnds = performance.now() + SLICE_MS;
}

/** Await it before each step of long work. It is nearly free within a slice. Avoid it while holding a lock. */
export function giveWay(): Promise<void> | undefined {
  if (performance.now() < sliceEnds) return undefined;
  waiting ??= nextSlice();
  return waiting;
}
