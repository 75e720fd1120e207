// One thread serves live calls and everything else. Work that nobody on a phone waits for runs in short slices, and
// between them stands aside for as long as a call's request is being answered.

import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 2;
// On a line that is never quiet, other work still gets a fifth of the time.
const LONGEST_WAIT_MS = 40;
const OVERDUE_SLICE_MS = 10;
// A request that is older is waiting for an approver or a vendor, and does not need the processor.
const URGENT_FOR_MS = 100;

let inFlight = 0;
let lastBegan = 0;
let sliceEnds = 0;
let isDealing = false;
const waiting: (() => void)[] = [];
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

/** False if the wait ran out first. */
function quiet(): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_WAIT_MS, false);
    onQuiet = () => {
      clearTimeout(timer);
      resolve(true);
    };
  });
}

async function nextSliceMs(): Promise<number> {
  await setImmediate();
  if (inFlight === 0 || performance.now() - lastBegan >= URGENT_FOR_MS) return SLICE_MS;
  const isQuiet = await quiet();
  // The reply goes out first.
  await setImmediate();
  return isQuiet ? SLICE_MS : OVERDUE_SLICE_MS;
}

/** Lets those who wait go on one after another, so that a crowd of them cannot make one long turn. */
async function dealSlices(): Promise<void> {
  isDealing = true;
  while (waiting.length > 0) {
    const sliceMs = await nextSliceMs();
    sliceEnds = performance.now() + sliceMs;
    do {
      waiting.shift()?.();
      await new Promise((resolve) => process.nextTick(resolve));
    } while (waiting.length > 0 && performance.now() < sliceEnds);
  }
  isDealing = false;
}

/** Await it before each step of long work. It is nearly free within a slice. Avoid it while holding a lock. */
export function giveWay(): Promise<void> | undefined {
  if (performance.now() < sliceEnds) return undefined;
  return new Promise((resolve) => {
    waiting.push(resolve);
    if (!isDealing) void dealSlices();
  });
}
