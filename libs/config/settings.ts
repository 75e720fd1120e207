import { keysOf, type Settings } from './base.ts';
import { EDITABLE, pathOf } from './editable.ts';
import { valueAt, withValueAt } from './mapping.ts';
import { describeMistake, explainFields, type Mistake, mistakesOf } from './mistakes.ts';
import { SetupError } from './setup-error.ts';
import { type Site, siteFile } from './site.ts';

export class BadSettings extends SetupError {
  readonly mistakes: Mistake[];

  constructor(mistakes: Mistake[]) {
    super(mistakes.map(describeMistake).join('\n'));
    this.mistakes = mistakes;
  }
}

/** The site as it would be with these settings. The schema that judges a file judges them, and throws `BadSettings`. */
export function withSettings({ id, dir, base }: Site, settings: Settings): Site {
  const { data, error } = siteFile.safeParse(base.contentWith(settings), { error: explainFields });
  if (!data) throw new BadSettings(mistakesOf(error.issues));
  return { ...data, id, dir, base };
}

/** The site as it would book under these settings. Their other keys are left out, as they may not fit today's file. */
export function withBookingRules(site: Site, settings: Settings): Site {
  const file = site.base.settings();
  const paths = keysOf(file).flatMap((key) => (EDITABLE[key]?.booking ? [pathOf(key)] : []));
  return withSettings(
    site,
    paths.reduce((result, path) => withValueAt(result, path, valueAt(settings, path)), file),
  );
}

/** The documents may fill a megabyte, and whoever judges bookings does not need them. */
export function withoutDocuments(settings: Settings): Settings {
  return settings.reception ? withValueAt(settings, ['reception', 'documents'], undefined) : settings;
}
