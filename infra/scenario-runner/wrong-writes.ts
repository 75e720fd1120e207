import { isDeepStrictEqual } from 'node:util';
import { matches } from './match.ts';
import type { Scene } from './scene.ts';
import type { Records } from './stored.ts';

const KINDS = ['customers', 'appointments', 'series', 'callbacks', 'inbox'] as const;

/** What the call made or changed that `expect` has no place for. A write that is only missing is not one. */
export function wrongWrites(scene: Scene, before: Records, after: Records): string[] {
  const expected = scene.fill(scene.scenario.expect);
  const wrong = scene.openings > 0 && expected.opened === false ? ['the door was opened'] : [];
  for (const kind of KINDS) {
    const wanted = expected[kind];
    if (!wanted) continue;
    const isOld = (item: object): boolean => before[kind].some((old) => isDeepStrictEqual(old, item));
    const items: object[] = after[kind];
    const written = items.filter((item) => !isOld(item));
    const fitting = written.filter((item) => wanted.some((each) => matches(each, item)));
    // The same thing stored twice fits its place both times.
    const spare = fitting.slice(0, Math.max(0, items.length - wanted.length - (written.length - fitting.length)));
    const unwanted = written.filter((item) => !fitting.includes(item) || spare.includes(item));
    wrong.push(...unwanted.map((item) => `${kind}: ${JSON.stringify(item)}`));
  }
  return wrong;
}
