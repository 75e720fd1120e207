import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ApiError } from '#libs/api-client/client.ts';
import type { Item } from '#libs/config/item-ids.ts';
import { type Mapping, valueAt, withValueAt } from '#libs/config/mapping.ts';
import type { Mistake } from '#libs/config/mistakes.ts';
import { gateway } from '../../../lib/api.ts';
import { useSite } from '../../../lib/site.ts';
import { mistakesIn } from '../../../ui/loaded.tsx';
import type { Details } from '../details.ts';
import { ChangeDialog, type ChangeDialogProps } from './change-dialog.tsx';
import { applied, type Draft, FormContext } from './draft.ts';
import { sortMistakes } from './mistakes.ts';

export type List = 'services' | 'crews' | 'teams' | 'documents';

/** One item of a list under `reception`. With no `id` it is a new one. */
export interface Place {
  list: List;
  id?: string;
}

interface SettingsDialogProps extends ChangeDialogProps {
  details: Details;
  place?: Place;
  /** Makes the patch, where it is more than the fields put in their places. */
  patchOf?: (draft: Draft, settings: Mapping) => Mapping;
}

const FIRST_MISTAKEN = 'dialog [data-mistaken=true] :is(input, textarea, select)';
const CHANGED_MEANWHILE = 'This has been changed since you opened it. Close it, and look at it again.';

export function idOf(item: { id?: string; name: string }): string {
  return item.id ?? item.name.trim();
}

export function listIn(settings: Mapping, list: List): Item[] {
  return valueAt(settings, ['reception', list]) as Item[];
}

function scopeOf(settings: Mapping, place: Place | undefined): Mapping {
  return place ? (listIn(settings, place.list).find((item) => idOf(item) === place.id) ?? {}) : settings;
}

export function patchFor(draft: Draft, settings: Mapping, place: Place | undefined): Mapping {
  if (!place) return applied(draft, {});
  const items = listIn(settings, place.list);
  const changed = items.map((item) => (idOf(item) === place.id ? applied(draft, item) : item));
  return withValueAt({}, ['reception', place.list], place.id ? changed : [...items, applied(draft, {})]);
}

/** What a form is about to overwrite. */
function touched(draft: Draft, settings: Mapping, place: Place | undefined): string {
  const scope = scopeOf(settings, place);
  return JSON.stringify(place ? scope : [...draft.keys()].map((name) => valueAt(scope, name.split('.'))));
}

function pathOf(settings: Mapping, place: Place | undefined): string {
  if (!place) return '';
  const ids = listIn(settings, place.list).map(idOf);
  return `reception.${place.list}[${place.id ? ids.indexOf(place.id) : ids.length}].`;
}

/** A form over the settings. It sends only what was changed in it, and shows each mistake beside its field. */
export function SettingsDialog({ details: latest, place, patchOf, children, ...dialog }: SettingsDialogProps): VNode {
  const site = useSite();
  const [details] = useState(latest);
  const [draft] = useState<Draft>(new Map());
  const [fields] = useState(new Set<string>());
  const [mistakes, setMistakes] = useState(new Map<string, string>());
  useEffect(() => document.querySelector<HTMLElement>(FIRST_MISTAKEN)?.focus(), [mistakes]);

  function refusal(found: Mistake[], prefix = '', reception: Mapping = {}): Error {
    const { beside, summary } = sortMistakes(found, { fields: [...fields], prefix, reception });
    setMistakes(beside);
    return new Error(summary);
  }

  async function save({ settings, version }: Details, confirm?: true): Promise<void> {
    const patch = patchOf?.(draft, settings) ?? patchFor(draft, settings, place);
    const options = { headers: { 'if-match': `"${version}"` }, query: { confirm } };
    await gateway.send('PATCH sites/:site/settings', { ...patch, site: site.id }, options).catch((error) => {
      const found = mistakesIn(error);
      const reception = { ...(settings.reception as Mapping), ...(patch.reception as Mapping) };
      throw found ? refusal(found, pathOf(settings, place), reception) : error;
    });
  }

  async function send(confirm?: true): Promise<void> {
    const errors = [...draft].flatMap(([path, value]) =>
      value instanceof Error ? { path, message: value.message } : [],
    );
    if (errors.length > 0) throw refusal(errors);
    setMistakes(new Map());
    try {
      await save(details, confirm);
    } catch (error) {
      if (!(error instanceof ApiError && error.body.stale)) throw error;
      // A change to something else is no reason to lose this one.
      const fresh = (await site.send('GET settings/details')) as Details;
      if (touched(draft, fresh.settings, place) !== touched(draft, details.settings, place))
        throw new Error(CHANGED_MEANWHILE);
      await save(fresh, confirm);
    }
  }

  const [written, understood] = [scopeOf(details.settings, place), scopeOf(details.understood, place)];
  return (
    <FormContext.Provider value={{ details, written, understood, draft, fields, mistakes }}>
      <ChangeDialog {...dialog} send={send}>
        {children}
      </ChangeDialog>
    </FormContext.Provider>
  );
}
