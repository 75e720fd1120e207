import { consent, textConsent } from '#libs/contracts/compliance.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { csvDownload } from '#libs/csv/write.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { consentsBefore } from '../sql/consents.ts';
import { textConsentsBefore } from '../sql/text-consents.ts';

const PAGE = 2000;

async function* everyPage<Row extends { seq: number }>(
  context: Context,
  before: (sql: Sql, site: string, seq: number, limit: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  let seq = Number.MAX_SAFE_INTEGER;
  for (;;) {
    const rows = await before(context.within(10_000).sql, context.site.id, seq, PAGE);
    yield rows;
    const last = rows.at(-1);
    if (!last || rows.length < PAGE) return;
    seq = last.seq;
  }
}

export async function consentsCsv(context: Context): Promise<RawReply> {
  return csvDownload(context, 'consents.csv', consent.keyof().options, everyPage(context, consentsBefore));
}

export async function textConsentsCsv(context: Context): Promise<RawReply> {
  return csvDownload(context, 'text-consents.csv', textConsent.keyof().options, everyPage(context, textConsentsBefore));
}
