import type { Reply } from '../../lib/api.ts';
import { type Load, useRead } from '../../lib/queries.ts';

export type Rules = Reply<'GET booking-rules'>;

export function useRules(): Load<Rules> {
  return useRead('GET booking-rules');
}

export function crewsFor(rules: Rules, service: string): string[] {
  return rules.crews.filter(({ services }) => services.includes(service)).map(({ name }) => name);
}
