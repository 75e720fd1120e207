import { listCalendars, refreshOnCall } from '#libs/contracts/calendar-google.ts';
import type { Service } from '#libs/service/service.ts';

export function wireGoogle(service: Service): void {
  service.handle(listCalendars, async () => ({ items: [], next: null, unsent: 0 }));
  service.consume(refreshOnCall, async () => {});
}
