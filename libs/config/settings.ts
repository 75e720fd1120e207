import type { Settings } from './base.ts';
import { withValueAt } from './mapping.ts';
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

/** For those who judge bookings, and have no use for a megabyte of knowledge. */
export function withoutDocuments(settings: Settings): Settings {
  return settings.reception ? withValueAt(settings, ['reception', 'documents'], undefined) : settings;
}
