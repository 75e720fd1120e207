import { keyOf } from '#libs/config/items.ts';
import type { Site } from '#libs/config/site.ts';
import type { Step } from '#libs/contracts/settings.ts';
import type { Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { COMMENT } from '#libs/text/comments.ts';
import { findSite, lockSite, saveSite } from './sql/sites.ts';

/** A template's outline is headings and comments alone. */
function saysSomething({ text }: { text: string }): boolean {
  return /^[^#\s]/m.test(text.replace(COMMENT, ''));
}

/** Whether each step is done. A step that the site has no use for is left out. */
function stepsOf(site: Site, edited: Set<string>): Partial<Record<Step, boolean>> {
  const { reception, door } = site;
  return {
    ...(reception && {
      hours: edited.has('reception.hours'),
      services: edited.has('reception.services'),
      knowledge: reception.documents.some(saysSomething),
      office_phone: !!site.office_phone,
      notices: !!site.owner_notices,
    }),
    ...(door && { door: edited.has('door.hours') || !!door.hours }),
    number: [reception, door].every((line) => !line || line.numbers.length > 0),
  };
}

export async function checklist({ sql, site }: Context): Promise<Page<{ step: Step; done: boolean }>> {
  if (!site.checklist) return { items: [], next: null };
  const { edits, ticked } = await findSite(sql, site.id);
  const steps = Object.entries(stepsOf(site, new Set(edits.map(({ item }) => keyOf(item))))) as [Step, boolean][];
  return { items: steps.map(([step, done]) => ({ step, done: done || ticked.includes(step) })), next: null };
}

export function tick(context: Context, { step }: { step: Step }): Promise<void> {
  return context.transaction(async ({ sql }) => {
    const row = await lockSite(sql, context.site.id);
    await saveSite(sql, context.site.id, { ...row, ticked: [...new Set([...row.ticked, step])] });
  });
}
