import type { getBookingRules } from '#libs/contracts/calendar.ts';
import type { Reply } from '../../lib/api.ts';
import { type Load, useRead } from '../../lib/queries.ts';

export type Rules = Reply<typeof getBookingRules>;

export function useRules(): Load<Rules> {
  return useRead<typeof getBookingRules>('booking-rules');
}

export function crewsFor(rules: Rules, service: string): string[] {
  return rules.crews.filter(({ services }) => services.includes(service)).map(({ name }) => name);
}
