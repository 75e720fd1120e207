import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SetupError } from '#libs/config/setup-error.ts';
import { checkFiles, listFiles } from './files.ts';

function siteWith(text) {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(dir, 'notes.md'), text);
  return { dir, reception: { knowledge: ['notes.md', '.'] } };
}

test('a file that is named twice is read once', () => {
  expect(listFiles(siteWith('Hello.'))).toHaveLength(1);
});

test('a comment that would hide the rest of a file is refused', () => {
  const site = siteWith('<!-- a -->\r\nA bell is $5.\r\n<!-- b ->\r\nA lamp is $9.');
  expect(() => checkFiles(site)).toThrow('The comment on line 3 never ends');
});

test("a file that cannot be read is the owner's to put right", () => {
  const site = siteWith('Hello.');
  symlinkSync('loop.md', join(site.dir, 'loop.md'));
  expect(() => checkFiles(site)).toThrow(SetupError);
});
