import { LRUCache } from 'lru-cache';
import type { Site } from '#libs/config/site.ts';

const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 500,
  memoMethod: (timeZone) => new Intl.DateTimeFormat('en-US', { dateStyle: 'full', timeStyle: 'short', timeZone }),
});

/** Such as "Monday, January 11, 2027 at 9:00 AM". */
export function atSite(site: Site, moment: Date): string {
  return formats.memo(site.timezone).format(moment).replace(/\s/g, ' ');
}
