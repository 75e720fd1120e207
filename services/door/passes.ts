import { z } from 'zod';
import { doorOf } from '#libs/config/sites.ts';
import type { listPasses, NewPass, Pass } from '#libs/contracts/door.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import { newestFirst, type Page } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import { readDate, type WrittenDate } from '#libs/import/dates.ts';
import type { Context } from '#libs/service/context.ts';
import { readClock } from '#libs/time/clock.ts';
import { writtenTime } from '#libs/time/written.ts';
import { addDays, atLocal, localTime } from '#libs/time/zone.ts';
import { covers, requireWorkable, termsOf } from './rules/new-pass.ts';
import { firstChance, type PassRow, type PassTerms, showPass } from './rules/pass.ts';
import {
  currentPassesBefore,
  findCurrentMatching,
  findPasses,
  findSameValue,
  insertPasses,
  passesBefore,
  renewPass,
  restorePass,
  revokePasses,
} from './sql/passes.ts';
import { drawSecret, ensureWord, todaysWord } from './words.ts';

const withOffset = z.iso.datetime({ offset: true });

/** A time of day alone is today's, or the first after the pass's `start`: from 22:00 until 02:00 crosses midnight. */
function readMoment({ site, now }: Context, written: string | undefined, start?: WrittenDate): WrittenDate | undefined {
  if (written === undefined) return undefined;
  const minute = readClock(written);
  if (minute !== undefined) {
    const first = start?.day ?? localTime(now, site.timezone).day;
    const day = start?.at && atLocal(first, minute, site.timezone) <= start.at ? addDays(first, 1) : first;
    return { day, at: atLocal(day, minute, site.timezone) };
  }
  // A spreadsheet's reader drops seconds, which a program means.
  if (withOffset.safeParse(written).success)
    return { day: localTime(new Date(written), site.timezone).day, at: new Date(written) };
  try {
    return readDate(written, undefined, site.timezone);
  } catch {
    throw new Failure(
      'invalid',
      `${JSON.stringify(written)} is not a clear date. Write it as 2027-01-31 or 2027-01-31T14:30.`,
    );
  }
}

function show({ now, site }: Context, passes: PassRow[]): Pass[] {
  return passes.map((pass) => showPass(pass, site, now));
}

function theOne([pass]: Pass[]): Pass {
  return existing(pass, 'pass');
}

/** The passes with this value that work at some of the same times. The lock holds until the commit. */
async function twinsOf({ site, now }: Context, sql: Sql, terms: PassTerms): Promise<PassRow[]> {
  const same = await readUnderLock(sql.lock(`passes/${site.id}`), () => findSameValue(sql, site.id, terms));
  return same.filter((pass) => firstChance([pass, terms], now, site.timezone));
}

function alreadyThere({ site }: Context, { value, valid_from, valid_until }: PassRow): Failure {
  const end = valid_until ? `until ${writtenTime(valid_until, site)}` : 'with no end';
  const times = `from ${writtenTime(valid_from, site)} ${end}`;
  return new Failure(
    'conflict',
    `There is already a pass for "${value}", ${times}. Revoke it first, or choose other times.`,
  );
}

/** Two passes for one value at one time would let a visitor in after one of them is revoked. */
async function storeOnce(context: Context, sql: Sql, terms: PassTerms): Promise<PassRow[]> {
  const [twin, another] = await twinsOf(context, sql, terms);
  if (!twin) return insertPasses(sql, context.site.id, [terms]);
  if (another || !covers(terms, twin, context.now)) throw alreadyThere(context, twin);
  return [await renewPass(sql, context.site.id, twin.id, terms)];
}

export async function addPass(context: Context, request: NewPass): Promise<Pass> {
  const { site, now, sql, actor } = context;
  const { kind, from, until } = request;
  doorOf(site);
  const value = request.value ?? (kind === 'name' ? '' : await drawSecret(context, sql, kind));
  if (!value) throw new Failure('invalid', "A name pass needs the visitor's name as its value.");
  const start = readMoment(context, from);
  const times = { from: start, until: readMoment(context, until, start) };
  const terms = termsOf({ ...request, ...times, value, by: actor ?? request.by }, now, site.timezone);
  if (!request.force) requireWorkable(terms, site, now);
  return theOne(show(context, await context.transaction((change) => storeOnce(context, change.sql, terms))));
}

export async function readPass(context: Context, id: string): Promise<Pass> {
  return theOne(show(context, await findPasses(context.sql, context.site.id, [id])));
}

export async function pageOfPasses(
  context: Context,
  { all, ...paging }: z.output<typeof listPasses.request>,
): Promise<Page<Pass>> {
  const { sql, site, now } = context;
  if (site.door) await todaysWord(context);
  const { items, next } = await newestFirst('seq', paging, (before, limit) =>
    all ? passesBefore(sql, site.id, before, limit) : currentPassesBefore(sql, site.id, now, before, limit),
  );
  return { items: show(context, items), next };
}

function revokeAll(context: Context, ids: string[], by?: string): Promise<Pass[]> {
  return context.transaction(async (transaction) => {
    const revoked = await revokePasses(transaction.sql, context.site.id, ids, context.now);
    if (revoked.some(({ word_day }) => word_day)) await ensureWord(context, transaction, context.actor ?? by);
    return show(context, revoked);
  });
}

export async function revoke(context: Context, id: string, by?: string): Promise<Pass> {
  return theOne(await revokeAll(context, [id], by));
}

export function restore(context: Context, id: string): Promise<Pass> {
  const { site, now } = context;
  return context.transaction(async ({ sql }) => {
    const pass = existing((await findPasses(sql, site.id, [id]))[0], 'pass');
    if (pass.word_day) throw new Failure('conflict', 'Another word of the day has taken its place.');
    const twin = !pass.appointment_id && (await twinsOf(context, sql, pass)).find((each) => each.id !== pass.id);
    if (twin) throw alreadyThere(context, twin);
    return showPass(await restorePass(sql, site.id, pass.id), site, now);
  });
}

export async function revokeByMatch(context: Context, { match }: { match: string }): Promise<{ items: Pass[] }> {
  const found = await findCurrentMatching(context.sql, context.site.id, match, context.now);
  const ids = found.map(({ id }) => id);
  return { items: await revokeAll(context, ids) };
}
