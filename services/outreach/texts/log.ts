import type { SentText } from '#libs/contracts/outreach.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { textsBefore } from '../sql/texts.ts';

export function pageOfTexts({ sql, site }: Context, paging: Paging): Promise<Page<SentText>> {
  return newestFirst('id', paging, (before, limit) => textsBefore(sql, site.id, before, limit));
}
