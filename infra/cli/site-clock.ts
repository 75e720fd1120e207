import type { Line } from '#libs/contracts/fields.ts';
import type { Page } from '#libs/db/page.ts';
import { connect } from './client.ts';
import type { SiteOptions } from './options.ts';

type Listed = { id: string; timezone: string } & Record<Line, boolean>;

/** Gives a function that writes a moment as the clock shows it at the site that `connectSite` would choose. */
export async function siteClock(options: SiteOptions, line?: Line): Promise<(moment: Date | string) => string> {
  const { items } = await connect(options).send<Page<Listed>>('GET', 'sites');
  const site = items.find((each) => (options.site ? each.id === options.site : !line || each[line]));
  const format = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'short', timeZone: site?.timezone });
  return (moment) => format.format(new Date(moment));
}
