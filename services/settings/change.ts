import type { z } from 'zod';
import type { Bus } from '#libs/bus/connection.ts';
import { differenceOf } from '#libs/config/differences.ts';
import { EDITABLE } from '#libs/config/editable.ts';
import { itemsInForce, settingsInForce } from '#libs/config/edits.ts';
import { type Items, itemsOf, keyOf } from '#libs/config/items.ts';
import { BadSettings, withoutDocuments, withSettings } from '#libs/config/settings.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import type { Change, changeSettings } from '#libs/contracts/settings.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { announce, announcing } from './announce.ts';
import { type Editing, editsFor, undone } from './rules/edits.ts';
import { rememberIds } from './rules/ids.ts';
import { patched } from './rules/patch.ts';
import { findChange, insertChange, markUndone } from './sql/changes.ts';
import { lockSite, saveSite } from './sql/sites.ts';
import { type State, stateOf, versionOf } from './state.ts';

type Request = z.output<typeof changeSettings.request>;
type Outcome = z.input<typeof changeSettings.reply>;

async function wantedBy(sql: Sql, { site, row, inFile, settings }: State, change: Change): Promise<Items> {
  if ('patch' in change) {
    const wanted = patched(settings, change.patch, row.ids);
    // Only settings that make sense can be taken apart.
    withSettings(site, wanted);
    return itemsOf(wanted);
  }
  if ('undo' in change) {
    const earlier = existing(await findChange(sql, site.id, change.undo), 'change');
    if (earlier.undone) throw new Failure('conflict', 'That change has been undone already.');
    return undone(inFile, row.edits, earlier.steps);
  }
  const { item, keep } = change.resolve;
  existing(
    row.edits.find((edit) => edit.item === item),
    'edit',
  );
  const items = itemsInForce(inFile, row.edits);
  return keep === 'file' ? items.set(item, inFile.get(item)) : items;
}

async function plan({ actor = 'admin', now }: Context, sql: Sql, state: State, change: Change): Promise<Editing> {
  const { inFile, row } = state;
  const wanted = await wantedBy(sql, state, change);
  const { edits, steps } = editsFor(inFile, row.edits, wanted, { by: actor, at: now.toISOString() });
  // An edit that the owner keeps is from now on an edit of what the file says today.
  const kept = 'resolve' in change && change.resolve.item;
  return { steps, edits: edits.map((edit) => (edit.item === kept ? { ...edit, file: inFile.get(kept) } : edit)) };
}

async function decide(context: Context, transaction: Transaction, request: Request): Promise<Outcome> {
  const { change, versions, checked } = request;
  const { sql } = transaction;
  const { site, actor = 'admin', now } = context;
  const state = stateOf(site, await lockSite(sql, site.id));
  if (versions && !versions.includes(versionOf(state.settings))) {
    const message = 'Someone else has changed the settings since you read them. Look at them again.';
    throw new Failure('conflict', message, { details: { stale: true } });
  }

  const { edits, steps } = await plan(context, sql, state, change);
  const settings = settingsInForce(state.file, edits);
  withSettings(state.site, settings);
  const waits = !checked && site.reception && steps.some(({ item }) => EDITABLE[keyOf(item)]?.booking);
  const accepted = { settings, version: versionOf(settings), saved: !waits };
  if (waits) return accepted;

  const ids = rememberIds(state.row.ids, settings, state.file);
  await saveSite(sql, site.id, { ...state.row, edits, ids, in_force: withoutDocuments(settings) });
  if ('undo' in change) await markUndone(sql, site.id, change.undo);
  if (steps.length === 0) {
    transaction.schedule(announcing, '', {});
    return accepted;
  }
  const items = steps.map(({ item, before, after }) => differenceOf(item, before, after));
  await insertChange(sql, site.id, { at: now, actor, items }, steps);
  const fact = { source: 'owner', before: withoutDocuments(state.settings) } as const;
  transaction.schedule(announcing, `owner ${versionOf(state.settings)}`, { fact });
  return accepted;
}

/** It answers once every process has been sent the change, so the next call gets it. */
export async function change(bus: Bus, context: Context, request: Request): Promise<Outcome> {
  try {
    const outcome = await context.transaction((transaction) => decide(context, transaction, request));
    if (outcome.saved) {
      await announce(bus, context).catch((err) =>
        context.log.warn({ err }, 'A change is left for its job to announce'),
      );
    }
    return outcome;
  } catch (error) {
    if (!(error instanceof BadSettings)) throw error;
    throw new Failure('invalid', error.message, { details: { mistakes: error.mistakes } });
  }
}
