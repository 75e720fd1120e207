import { setFlagsFromString } from 'node:v8';

/**
 * Much of what zod makes at start-up is kept, so V8 would go on putting its objects straight into the old heap. There
 * they keep each request's garbage alive until a full collection, which costs both time and memory.
 */
export function tuneHeap(): void {
  setFlagsFromString('--no-allocation-site-pretenuring');
  // V8 would let garbage reach four times what is in use, which long work such as an import then holds on to.
  setFlagsFromString('--heap-growing-percent=50');
}
