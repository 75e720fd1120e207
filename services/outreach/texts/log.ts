import type { SentText } from '#libs/contracts/outreach.ts';
import { type Page, seqBefore, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { textsBefore } from '../sql/texts.ts';

export async function pageOfTexts(
  { sql, site }: Context,
  { limit, after }: { limit: number; after?: string },
): Promise<Page<SentText>> {
  return toPage(await textsBefore(sql, site.id, seqBefore(after), limit + 1), limit, ({ id }) => id);
}
