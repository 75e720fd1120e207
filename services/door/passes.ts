import { z } from 'zod';
import { doorOf } from '#libs/config/sites.ts';
import type { listPasses, NewPass, Pass } from '#libs/contracts/door.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { readDate, type WrittenDate } from '#libs/csv/dates.ts';
import { newestFirst, type Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { localTime } from '#libs/time/zone.ts';
import { termsOf } from './rules/new-pass.ts';
import { type PassRow, showPass } from './rules/pass.ts';
import {
  currentPassesBefore,
  findCurrentMatching,
  findPasses,
  insertPasses,
  passesBefore,
  revokePasses,
} from './sql/passes.ts';
import { drawSecret, ensureWord, todaysWord } from './words.ts';

const withOffset = z.iso.datetime({ offset: true });

function readMoment({ site }: Context, written: string | undefined): WrittenDate | undefined {
  if (written === undefined) return undefined;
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
  return passes.map((pass) => showPass(pass, now, site.timezone));
}

function theOne([pass]: Pass[]): Pass {
  return existing(pass, 'pass');
}

export async function addPass(context: Context, request: NewPass): Promise<Pass> {
  const { site, now, sql, actor } = context;
  const { kind, from, until } = request;
  doorOf(site);
  const value = request.value ?? (kind === 'name' ? '' : await drawSecret(context, sql, kind));
  if (!value) throw new Failure('invalid', "A name pass needs the visitor's name as its value.");
  const times = { from: readMoment(context, from), until: readMoment(context, until) };
  const terms = termsOf({ ...request, ...times, value, by: actor ?? request.by }, now, site.timezone);
  return theOne(show(context, await context.transaction((change) => insertPasses(change.sql, site.id, [terms]))));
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

export async function revokeByMatch(context: Context, { match }: { match: string }): Promise<{ items: Pass[] }> {
  const found = await findCurrentMatching(context.sql, context.site.id, match, context.now);
  const ids = found.map(({ id }) => id);
  return { items: await revokeAll(context, ids) };
}
