import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readKnowledgeFiles } from './knowledge-files.ts';
import { SetupError } from './setup-error.ts';

function folderWith(text) {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(dir, 'notes.md'), text);
  return dir;
}

test('a file that is named twice is read once', () => {
  expect(readKnowledgeFiles(folderWith('Hello.'), ['notes.md', '.'])).toEqual([{ name: 'notes.md', text: 'Hello.' }]);
});

test.each([
  ['<!-- a -->\r\nA bell is $5.\r\n<!-- b ->\r\nA lamp is $9.', 'notes.md: The comment on line 3 never ends'],
  [Buffer.from('A puncture is free.', 'utf16le'), 'notes.md: This is not UTF-8'],
  ['a'.repeat(2 ** 20 + 1), 'over 1 MB'],
])('a file that would not be read as it was meant is refused: %#', (text, message) => {
  expect(() => readKnowledgeFiles(folderWith(text), ['.'])).toThrow(message);
});

test("a file that cannot be read is the owner's to put right", () => {
  const dir = folderWith('Hello.');
  symlinkSync('loop.md', join(dir, 'loop.md'));
  expect(() => readKnowledgeFiles(dir, ['.'])).toThrow(SetupError);
});
