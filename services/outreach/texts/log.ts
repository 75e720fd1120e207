import { writtenPhone } from '#libs/config/written-phone.ts';
import type { SentText } from '#libs/contracts/outreach.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { textsBefore } from '../sql/texts.ts';

export function pageOfTexts({ sql, site }: Context, request: Paging & { phone?: string }): Promise<Page<SentText>> {
  const phone = request.phone && writtenPhone(site, request.phone);
  return newestFirst('id', request, (before, limit) => textsBefore(sql, site.id, before, limit, phone));
}
