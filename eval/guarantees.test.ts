import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '#libs/files/package-files.ts';

const read = (path) => readFileSync(packagePath(path), 'utf8');

/** A row cites a test as `path`: "words of its title". More titles of one file follow after commas. */
function citationsIn(row) {
  return [...row.matchAll(/`([\w/.-]+\.test\.ts)`((?:[:,] "[^"]+")*)/g)].flatMap(([, path, titles]) =>
    (titles.match(/(?<=[:,] ")[^"]+/g) ?? ['']).map((title) => ({ path, title })),
  );
}

/** Why a title in a test file proves nothing, if that is so. */
function faultOf(source, title) {
  if (!title) return 'no title is given';
  if (/\b(test|describe)\.only\b|\bdescribe\.(skip|todo)\b/.test(source)) return 'its file turns tests off';
  const tests = source.split(/^(?= *test[.(])/m).slice(1);
  const cited = tests.find((each) => each.split(/\) => \{\n/)[0].includes(title));
  if (!cited) return 'there is no such test';
  if (/^ *test\.(skip|todo|fails)/.test(cited)) return 'it may not run';
  return /\bexpect\w*[.(\n]/.test(cited) ? undefined : 'it asserts nothing';
}

const tables = read('docs/guarantees.md').match(/(?<=^\| Guarantee \| Test \|\n.*\n)(?:\|.*\n)+/gm);
const rows = tables.flatMap((table) => table.trim().split('\n')).map((row) => row.split(' | '));

test.each(rows)('a test that runs and asserts stands beside: %s', (_promise, tests) => {
  const cited = citationsIn(tests);
  expect(cited).not.toEqual([]);
  const judged = cited.map((each) => ({ ...each, fault: faultOf(read(each.path), each.title) }));
  expect(judged.filter(({ fault }) => fault)).toEqual([]);
});

test.each([
  ["test('it holds', () => {\n  expect(1).toBe(1);\n});", undefined],
  ["test('another', () => {\n  expect('it holds').toBe(1);\n});", 'there is no such test'],
  ["test.skip('it holds', () => {\n  expect(1).toBe(1);\n});", 'it may not run'],
  ["test('it holds', () => {\n});\ntest('next', () => {\n  expect(1).toBe(1);\n});", 'it asserts nothing'],
])('a citation of %j is judged: %s', (source, fault) => {
  expect(faultOf(`\n${source}`, 'it holds')).toBe(fault);
});
