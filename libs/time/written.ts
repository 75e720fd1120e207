import { LRUCache } from 'lru-cache';

interface Place {
  timezone: string;
  country: string;
}

// A formatter is slow to make and holds much memory outside the heap.
const formatters = new LRUCache<string, Intl.DateTimeFormat, Place>({
  max: 200,
  memoMethod: (_key, _stale, { context }) =>
    new Intl.DateTimeFormat(`en-${context.country}`, {
      timeZone: context.timezone,
      weekday: 'short',
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
    }),
});

/** A moment as the site's people write it, such as `Tue, Jan 12, 8:00 AM`. */
export function writtenTime(moment: Date, place: Place): string {
  const formatter = formatters.memo(`${place.country}${place.timezone}`, { context: place });
  // One narrow space would take a text out of the SMS alphabet, and more than double its price.
  return formatter.format(moment).replace(/\s/g, ' ');
}
