import { LRUCache } from 'lru-cache';

const SHORT = { weekday: 'short', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' } as const;
const STYLES = {
  short: SHORT,
  day: { weekday: 'short', month: 'short', day: 'numeric' },
  clock: { hour: 'numeric', minute: '2-digit' },
  full: { dateStyle: 'full', timeStyle: 'short' },
} as const;

type Format = [style: keyof typeof STYLES, locale: string, timeZone: string];

// A formatter is slow to make and holds much memory outside the heap.
const formatters = new LRUCache<string, Intl.DateTimeFormat, Format>({
  max: 500,
  memoMethod: (_key, _stale, { context: [style, locale, timeZone] }) =>
    new Intl.DateTimeFormat(locale, { ...STYLES[style], timeZone }),
});

function write(moment: Date, ...format: Format): string {
  // One narrow space would take a text out of the SMS alphabet, and more than double its price.
  return formatters.memo(format.join(), { context: format }).format(moment).replace(/\s/g, ' ');
}

/** A moment as the site's people write it, such as `Tue, Jan 12, 8:00 AM`, or only its day or its clock. */
export function writtenTime(
  moment: Date,
  site: { timezone: string; country: string },
  language = 'en',
  part: 'short' | 'day' | 'clock' = 'short',
): string {
  return write(moment, part, `${language}-${site.country}`, site.timezone);
}

/** With nothing shortened, such as `Monday, January 11, 2027 at 9:00 AM`. */
export function fullTime(moment: Date, site: { timezone: string }): string {
  return write(moment, 'full', 'en-US', site.timezone);
}
