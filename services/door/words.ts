import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { doorOf } from '#libs/config/sites.ts';
import { wordRotated } from '#libs/contracts/events/door.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';
import { packagePath } from '#libs/files/package-files.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { localTime } from '#libs/time/zone.ts';
import { currentRoster } from './roster.ts';
import { termsOf } from './rules/new-pass.ts';
import type { PassRow } from './rules/pass.ts';
import { findWord, insertPasses } from './sql/passes.ts';

export const WORDS = readFileSync(packagePath('services/door/data/words.txt'), 'utf8').trim().split(/\s+/);

// No PIN starts with a zero, which a model would drop by sending it as a number.
const DRAW = { word: () => WORDS[randomInt(WORDS.length)] as string, pin: () => String(randomInt(100_000, 1_000_000)) };
const DRAWS = 50;

/** A random word or PIN that nobody has been given, if one is left. */
export async function drawSecret(context: Context, sql: Sql, kind: keyof typeof DRAW): Promise<string> {
  const { passes } = await currentRoster(context, sql);
  const draws = Array.from({ length: DRAWS }, DRAW[kind]);
  return draws.find((value) => !passes.like(kind, value).includes(value)) ?? DRAW[kind]();
}

/** Gives today's word, drawing it if there is none. `by` is whoever revoked the last one. */
export async function ensureWord(context: Context, transaction: Transaction, by?: string): Promise<PassRow> {
  const { site, now } = context;
  const { sql } = transaction;
  const { day } = localTime(now, site.timezone);
  const found = await readUnderLock(sql.lock(`word/${site.id}`), () => findWord(sql, site.id, day));
  if (found) return found;
  const terms = termsOf({ kind: 'word', value: await drawSecret(context, sql, 'word'), by }, now, site.timezone);
  const [word] = await insertPasses(sql, site.id, [{ ...terms, word_day: day }]);
  transaction.emit(wordRotated, day, {});
  return word as PassRow;
}

export async function todaysWord(context: Context): Promise<PassRow> {
  const { sql, site, now } = context;
  doorOf(site);
  const found = await findWord(sql, site.id, localTime(now, site.timezone).day);
  return found ?? context.transaction((transaction) => ensureWord(context, transaction));
}
